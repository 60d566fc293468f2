// Conveniences only: every page works without this file.

// Offer names while one is typed.
document.querySelectorAll("input[data-complete]").forEach((input, number) => {
  const list = Object.assign(document.createElement("datalist"), { id: `names-${number}` });
  document.body.append(list);
  input.setAttribute("list", list.id);
  input.autocomplete = "off";
  input.addEventListener("input", async () => {
    const typed = input.value;
    const response = await fetch(`${input.dataset.complete}?${new URLSearchParams({ q: typed })}`);
    const names = response.ok ? await response.json() : [];
    // Browsers hide a choice that does not hold what was typed, as a Chinese name does not hold its pinyin.
    const choices = names.map((name) => new Option(name.includes(typed) ? name : `${name} (${typed})`, name));
    if (input.value === typed) list.replaceChildren(...choices);
  });
});

// Keep the progress of a job fresh, and show its result when it ends.
async function follow() {
  const html = await fetch(location.href).then((response) => response.text(), () => null);
  if (html !== null) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    if (!fresh.getElementById("live")) return location.reload();
    document.getElementById("progress").replaceChildren(...fresh.getElementById("progress").childNodes);
  }
  setTimeout(follow, 1000);
}
if (document.getElementById("live")) setTimeout(follow, 500);

// Put back what was typed into a form that was refused.
const banner = document.getElementById("banner");
if (banner?.dataset.failed) {
  const { action, fields } = JSON.parse(banner.dataset.failed);
  const sent = new URLSearchParams(fields);
  for (const form of document.forms) {
    const hidden = [...form.querySelectorAll("[type=hidden]")];
    const isIt = decodeURIComponent(form.getAttribute("action")) === action;
    if (!isIt || hidden.some((field) => sent.get(field.name) !== field.value)) continue;
    const typed = form.querySelectorAll("input:not([type=hidden]), select, textarea");
    for (const field of typed) {
      if (field.type === "checkbox") field.checked = sent.getAll(field.name).includes(field.value);
      else field.value = sent.get(field.name) ?? "";
    }
    form.closest("details")?.setAttribute("open", "");
    form.before(banner);
    (typed[0] ?? form.querySelector("button")).focus();
    break;
  }
}
if (banner) {
  const address = new URL(location.href);
  address.searchParams.delete("banner");
  history.replaceState(null, "", address);
}

// Some forms take seconds. Show that one is at work, and do not send it twice.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy && event.target.getAttribute("method")) return event.preventDefault();
  event.target.ariaBusy = "true";
  event.submitter?.classList.add("working");
});
addEventListener("pageshow", () => {
  document.querySelectorAll("[aria-busy]").forEach((form) => (form.ariaBusy = null));
  document.querySelectorAll(".working").forEach((button) => button.classList.remove("working"));
});

// The query box runs on Ctrl+Enter, and opens with the cursor on a mistake.
const box = document.querySelector("textarea.code");
box?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
});
if (box?.dataset.line) {
  const before = box.value.split("\n").slice(0, box.dataset.line - 1);
  const at = before.reduce((sum, line) => sum + line.length + 1, box.dataset.column - 1);
  box.focus();
  box.setSelectionRange(at, at + 1);
}
