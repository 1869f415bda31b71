
// Chooses panes by mouse, keyboard and address, and copies texts.

const paneOf = (chooser) => document.getElementById(chooser.dataset.shows);

/** Of each set of choosers, only the current one is a stop for the Tab key. */
function markChoosers(within) {
  for (const chooser of within.querySelectorAll("[data-shows]")) {
    const isCurrent = !paneOf(chooser).hidden;
    chooser.setAttribute("aria-current", isCurrent);
    chooser.setAttribute("tabindex", isCurrent ? 0 : -1);
    if (isCurrent && chooser.matches("circle")) markPoint(chooser);
  }
}

function show(pane) {
  for (let each = pane; each; each = each.parentElement.closest(".pane")) {
    for (const sibling of each.parentElement.children) sibling.hidden = sibling !== each;
  }
  markChoosers(document);
  revealCurrentRows();
}

function choose(chooser) {
  show(paneOf(chooser));
  chooser.focus({ preventScroll: true });
}

/** Scrolls each table to its current row, and leaves the page where it is. */
function revealCurrentRows() {
  for (const row of document.querySelectorAll('.scrolls tr[aria-current="true"]')) {
    const box = row.closest(".scrolls");
    const lowest = row.offsetTop + row.offsetHeight - box.clientHeight;
    const highest = row.offsetTop - box.querySelector("thead").offsetHeight;
    if (box.scrollTop < lowest || box.scrollTop > highest) box.scrollTop = (lowest + highest) / 2;
  }
}

function showAddressed() {
  const pane = document.getElementById(location.hash.slice(1));
  if (pane?.matches(".pane")) show(pane);
}

async function copy(button) {
  const text = button.nextElementSibling;
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(text);
    button.textContent = "Press Ctrl-C";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const plot = target.closest(".plot");
  const chooser = plot ? nearestPoint(plot, event) : target.closest("[data-shows]");
  if (chooser) choose(chooser);
  if (target.matches(".copy")) copy(target);
});

document.addEventListener("keydown", (event) => {
  const chooser = event.target.closest("[data-shows]");
  if (!chooser || event.altKey || event.metaKey) return;
  const next = {
    ArrowLeft: chooser.previousElementSibling,
    ArrowUp: chooser.previousElementSibling,
    ArrowRight: chooser.nextElementSibling,
    ArrowDown: chooser.nextElementSibling,
    Home: chooser.parentElement.firstElementChild,
    End: chooser.parentElement.lastElementChild,
  }[event.key];
  if (!next?.dataset.shows) return;
  event.preventDefault();
  choose(next);
});

// A plot is drawn when it first has a size, so hidden ones cost nothing.
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes.filter((change) => change.contentRect.width > 0)) {
    drawPlot(target);
    markChoosers(target);
  }
});
for (const plot of document.querySelectorAll(".plot")) sizes.observe(plot);

addEventListener("hashchange", showAddressed);
markChoosers(document);
revealCurrentRows();
showAddressed();
