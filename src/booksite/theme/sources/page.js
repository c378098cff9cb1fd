// Whatever is too wide for the column gets a cue, and takes focus so that arrow keys scroll it.
(() => {
  const boxes = document.querySelectorAll(
    "article :is(.formula, .math.wide, pre, .pst-scrollable-table-container)",
  );
  function mark(changed) {
    const hidden = changed.map((box) => box.scrollWidth - box.clientWidth);
    const padding = changed.map((box) => parseFloat(getComputedStyle(box).paddingRight));
    changed.forEach((box, index) => {
      box.classList.toggle("scrolls", hidden[index] > padding[index] + 1);
      if (hidden[index] > 0) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    });
  }
  // The cue changes a box's height, which must not happen while the observer is reporting.
  const observer = new ResizeObserver((entries) =>
    requestAnimationFrame(() => mark(entries.map(({ target }) => target))),
  );
  document.fonts.ready.then(() => boxes.forEach((box) => observer.observe(box)));
})();

// On a phone the page's contents are a dialog, which would go on covering the chosen section.
document.getElementById("pst-secondary-sidebar-modal")?.addEventListener("click", (event) => {
  if (!event.target.closest("a")) return;
  const dialog = event.currentTarget;
  // The theme hands focus back to the menu button on closing; the section should have it.
  dialog.addEventListener("close", () => location.replace(location.hash), { once: true });
  dialog.close();
});

// For browsers in which print.css cannot open a fold.
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("article details:not([open], [name], .drawing)")) {
    fold.open = true;
    addEventListener("afterprint", () => (fold.open = false), { once: true });
  }
});

// Printing does not wait for lazy figures, and would leave blanks where they belong.
for (const image of document.querySelectorAll("img[loading=lazy]:not(.only-dark)")) {
  image.loading = "eager";
}
