# A durable Redis, the service, a scheduler, assignment workers and, if asked for, HTTPS. docs/server.md says how to start them.

x-bayline: &bayline
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    redis:
      condition: service_healthy
  environment: &environment
    BAYLINE_REDIS_URL: redis://:${REDIS_PASSWORD:?put it in .env, from `openssl rand -hex 32`}@redis:6379
    BAYLINE_QUEUE: ${BAYLINE_QUEUE:-default}

services:
  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put it in .env, from `openssl rand -hex 32`}
    # The settings go in on standard input, so that the password is in no process's arguments.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        requirepass "$$REDISCLI_AUTH"
        appendonly yes
        appendfsync always
        maxmemory-policy noeviction
        save ""
        END
    volumes:
      - redis-data:/data
    ports:
      - "127.0.0.1:${REDIS_PORT:-6379}:6379"
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 2s
      retries: 60

  service:
    <<: *bayline
    # A shell chooses the address, since Compose 1 can't put one default inside another.
    entrypoint: ["sh", "-c"]
    command:
      - exec bayline serve --host 0.0.0.0 --no-scheduler --url "$${BAYLINE_URL:-http://127.0.0.1:${BAYLINE_PORT:-7878}}"
    environment:
      <<: *environment
      BAYLINE_TOKEN: ${BAYLINE_TOKEN:-}
      BAYLINE_URL: ${BAYLINE_URL:-}
    ports:
      - "127.0.0.1:${BAYLINE_PORT:-7878}:7878"
    healthcheck:
      test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:7878/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      timeout: 5s

  scheduler:
    <<: *bayline
    command: ["scheduler"]

  # Any number may run: docker compose up -d --scale assigner=3
  assigner:
    <<: *bayline
    command: ["assign", "--by", "assigner"]

  # docker compose --profile https up -d
  proxy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    depends_on: [service]
    environment:
      BAYLINE_URL: ${BAYLINE_URL:-https://localhost}
      BAYLINE_UPSTREAM: service:7878
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy-data:/data
    ports:
      - "80:80"
      - "443:443"

volumes:
  redis-data:
  caddy-data:
