export { needsLink, noteServiceUrl, signInLink } from "./access/links.ts";
export { checkServerOptions, type Server, type ServerOptions, startServer } from "./server.ts";
export { sampleBacklog } from "./state/trends.ts";
export type { WebhookInput } from "./webhooks/schemas.ts";
export { Webhooks } from "./webhooks/webhooks.ts";
