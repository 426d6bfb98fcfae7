import type { Link } from "../Api/Link.js";
import { el } from "../Ui/Dom.js";

const STORED = "troupe-admin-token";

const REASONS: Partial<Record<Link["state"]["value"], string>> = {
  refused: "The server refused that token.",
  away: "The server does not answer. Trying again…",
};

/** Takes the token out of the address, so that it is not bookmarked or seen on a shared screen. */
function takeTokenFromAddress(): string | null {
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token !== null) history.replaceState(null, "", location.pathname);
  return token;
}

/** The prompt for the token, which stands in for the app until the server has taken one. It is kept for this tab only. */
export function gate(link: Link, app: HTMLElement): HTMLElement {
  const input = el("input", { type: "password", ariaLabel: "Admin token", placeholder: "Admin token", required: true });
  input.autocomplete = "off";
  const reason = el("p", { className: "refusal", role: "alert" });
  const form = el(
    "form",
    {},
    el("h1", "brand", "Troupe Editor"),
    el("p", "hint", "The token is in the file ", el("code", {}, "admin-token"), " in the server's data folder."),
    input,
    reason,
    el("button", "primary", "Connect"),
  );
  const element = el("div", "gate", form);

  function open(token: string | null): void {
    if (!token) return;
    sessionStorage.setItem(STORED, token);
    link.open(token);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    open(input.value.trim());
  };
  addEventListener("hashchange", () => open(takeTokenFromAddress()));
  open(takeTokenFromAddress() ?? sessionStorage.getItem(STORED));

  app.hidden = true;
  link.state.watch((state) => {
    if (state === "refused") sessionStorage.removeItem(STORED);
    if (state === "live") input.value = "";
    app.hidden = !(state === "live" || (state === "away" && !app.hidden));
    app.classList.toggle("away", state === "away");
    element.hidden = !app.hidden;
    reason.textContent = REASONS[state] ?? "";
    reason.hidden = !REASONS[state];
    if (!link.isOpen) queueMicrotask(() => input.select());
  });
  return element;
}
