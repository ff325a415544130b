// A message as each kind of receiver takes it. Users' text stays text in all of them, and mentions nobody.

export const ALERT_FORMS = ["slack", "teams", "text"] as const;
export type AlertForm = (typeof ALERT_FORMS)[number];

/** A paragraph of a message, with where it leads. */
export interface Line {
  text: string;
  link?: string | undefined;
}

function asText(lines: readonly Line[]): string {
  return lines.map(({ text, link }) => (link ? `${text}\n${link}` : text)).join("\n\n");
}

/** Slack's mentions and named links all need `<`. It finds a bare address by itself. */
function asSlack(lines: readonly Line[]): object {
  const text = asText(lines).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return { text, mrkdwn: false, unfurl_links: false, unfurl_media: false };
}

/** A card would read `{{DATE(…)}}` and `{{TIME(…)}}` as functions. */
function withoutFunctions(text: string): string {
  return text.replace(/\{(?=\{)/g, "{ ");
}

/** A TextRun reads no Markdown, where a TextBlock would. A mention would need an entity beside the text. */
function asTeams(lines: readonly Line[]): object {
  const body = lines.map(({ text, link: url }) => ({
    type: "RichTextBlock",
    inlines: [
      { type: "TextRun", text: withoutFunctions(url ? `${text} ` : text) },
      ...(url
        ? [{ type: "TextRun", text: "Open", color: "Accent", selectAction: { type: "Action.OpenUrl", url } }]
        : []),
    ],
  }));
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    body,
  };
  return { type: "message", attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content }] };
}

/** Text is posted as it is, and an object as JSON. */
export function inForm(form: AlertForm, lines: readonly Line[]): object | string {
  return { slack: asSlack, teams: asTeams, text: asText }[form](lines);
}
