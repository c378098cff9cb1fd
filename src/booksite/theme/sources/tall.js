// A box that scrolls takes focus, so that arrow keys move it.
for (const box of document.querySelectorAll(".cell_input, .cell_output")) {
  if (getComputedStyle(box).overflowY === "auto") box.tabIndex = 0;
}
