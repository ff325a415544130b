/** Runs `work` under a bar on standard error, drawn from its first report, and only where that is a terminal. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work(() => {});
  const { default: bars } = await import("cli-progress");
  const bar = new bars.SingleBar(
    // With `linewrap` it leaves the terminal's own settings alone, so that Ctrl-C has nothing to restore.
    { format: `${label} {bar} {value}/{total}`, barsize: 30, clearOnComplete: true, linewrap: true },
    bars.Presets.shades_classic,
  );
  return work((done, total) => {
    if (!bar.isActive) bar.start(total, done);
    bar.setTotal(total);
    bar.update(done);
  }).finally(() => bar.stop());
}
