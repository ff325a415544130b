FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN node scripts/run.mjs build
# The image gets only what runs, at the versions in the lockfile.
RUN rm -rf node_modules && npx --yes "$(node -p "require('./package.json').packageManager")" \
    install --prod --frozen-lockfile --ignore-scripts

FROM node:24-bookworm-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/dist dist
RUN ln -s /app/dist/bayline.mjs /usr/local/bin/bayline
USER node
EXPOSE 7878
ENTRYPOINT ["bayline"]
CMD ["serve", "--host", "0.0.0.0"]
