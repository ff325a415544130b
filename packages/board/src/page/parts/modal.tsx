import type { ComponentChildren, TargetedEvent, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  kind: "drawer" | "sheet";
  label: string;
  isWide?: boolean | undefined;
  onClose(): void;
  children: ComponentChildren;
}

/**
 * The browser's own dialog, which keeps focus inside and closes on Escape. Focus then goes back where it was.
 * While anything in it is marked `data-unsaved`, only its own buttons close it.
 */
export function Modal({ kind, label, isWide, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [wasKept, setWasKept] = useState(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  // `cancel` comes with the key. `close` comes a frame later, when another dialog may have taken this one's place.
  function dismiss(event: TargetedEvent<HTMLDialogElement>): void {
    const element = event.currentTarget;
    // A file chooser that is left says `cancel` too.
    if (event.target !== element || !element.isConnected) return;
    if (!element.querySelector('[data-unsaved="true"]')) {
      onClose();
      return;
    }
    event.preventDefault();
    setWasKept(true);
    // A browser lets a page refuse only the first of two Escapes.
    if (!element.open) element.showModal();
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the keyboard's way to do the same
    <dialog
      ref={dialog}
      class={kind}
      data-wide={isWide}
      aria-label={label}
      tabIndex={-1}
      onCancel={dismiss}
      onClose={dismiss}
      onClick={(event) => (kind === "drawer" ? dismiss(event) : undefined)}
      onClickCapture={() => setWasKept(false)}
    >
      <div>
        {wasKept && (
          <p class="kept" role="status">
            This stays open, so that your work is not lost. To leave it, press {kind === "drawer" ? "Close" : "Go back"}
            .
          </p>
        )}
        {children}
      </div>
    </dialog>
  );
}
