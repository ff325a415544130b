/** Why another order went first, each with its meaning. */
export const CAUSES = {
  critical: "it was critical",
  "hard-deadline": "its deadline had to be met, and was near",
  "part-done": "it was part done, and what is begun gets finished",
  "better-lane": "it was in a better lane",
  older: "it was older, in the same lane",
  "head-start": "it was no older, but was a major, whose wait counts for more",
  "earlier-deadline": "it had the same lane and rank, and an earlier deadline",
  "earlier-arrival": "it had the same lane, rank and deadline, and arrived first",
  tie: "it had the same lane and rank; the deadlines of that time are not on record",
  override: "a person assigned it out of turn",
  "same-visit": "its vehicle was in the shop, and was being finished",
  "vehicle-away": "this order's vehicle was away, or another site had it or had the next turn",
  "could-not-take": "it ranked lower, so its claimer could not take this order",
} as const;
export type Cause = keyof typeof CAUSES;
