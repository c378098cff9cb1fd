// Opens each fold and tab around what a link points to.
function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  let opened = false;
  const own = target?.querySelector(":scope > details.fold");
  for (let part = own ?? target; part; part = part.parentElement) {
    const label = part.matches(".sd-tab-content") ? part.previousElementSibling : part;
    const tab = label.matches(".sd-tab-label") && label.previousElementSibling;
    if (tab && !tab.checked) opened = tab.checked = true;
    if (part.matches("details:not([open])")) opened = part.open = true;
  }
  if (opened) target.scrollIntoView();
}
reveal(location.hash);
addEventListener("hashchange", () => reveal(location.hash));
// A link that is followed twice changes no address.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.href === location.href) reveal(location.hash);
});
