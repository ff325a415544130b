import type { Queue } from "bayline";
import { readAgreement } from "../../packages/insight/src/doctor/agreement.ts";
import { storeOf } from "../../packages/store/src/index.ts";

/**
 * The ways in which a queue's keys disagree, up to the first 100; none on a sound queue. It writes nothing, and is right
 * on a busy queue too, whose tallies it checks by their sums rather than order by order.
 */
export async function checkAgreement(queue: Queue): Promise<string[]> {
  return (await readAgreement(storeOf(queue))).faults;
}
