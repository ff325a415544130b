// Runs before the board, as it is written, in any browser. One that lacks what the board needs is told so.
if (
  !(
    window.CSS &&
    "".isWellFormed &&
    CSS.supports("selector(&)") &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("grid-template-rows", "subgrid")
  )
) {
  document.body.textContent =
    "This browser is too old for the board. It needs Chrome or Edge 117, Firefox 121, or Safari 16.5 (iOS 16.5), or later.";
}
