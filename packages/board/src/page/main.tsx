import { render } from "preact";

render(<h1>Bayline</h1>, document.getElementById("board") as HTMLElement);
