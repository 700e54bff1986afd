// The paired page.
import { render } from "preact";
import { App } from "./control/app.tsx";

render(<App />, document.getElementById("app") ?? document.body);
