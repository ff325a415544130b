import { useEffect } from "preact/hooks";

/** A file that was dropped on the empty board, on its way to the page that reads it. */
export const handedOver: { file?: File | undefined } = {};

/** Takes a file that is dropped anywhere in the window. One that missed a box would be opened in the board's place. */
export function useDroppedFile(onFile: ((file: File) => void) | undefined): void {
  useEffect(() => {
    if (onFile === undefined) return undefined;
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) onFile?.(file);
    }
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, [onFile]);
}
