import { render } from "preact";
import { followChanges } from "./gateway/changes.ts";
import { takeTokenFromAddress } from "./gateway/token.ts";
import { followLinks } from "./shell/address.ts";
import { App } from "./shell/app.tsx";
import { applyTheme } from "./shell/theme.tsx";

takeTokenFromAddress();
addEventListener("hashchange", takeTokenFromAddress);
applyTheme();
followLinks();
followChanges();
render(<App />, document.body);
