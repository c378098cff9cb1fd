// Lists the sections that hold every word of the query, best first. search.py writes BOOK_PAGES.
(() => {
  const field = document.querySelector("article input[name=q]");
  const status = document.getElementById("search-status");
  const list = document.getElementById("search-results");
  const EXCERPT_LENGTH = 220;
  const MOST_SHOWN = 40;

  // Matches the words that begin as this one does: "conjugate" finds "conjugacy" too.
  function pattern(word) {
    const stem = word.replace(/(?<=\p{L}{4})(ate|acy|ing|ies|ed|es|e|s|y)$/u, "");
    return `(?<![\\p{L}\\p{N}])${stem.replaceAll(".", "\\.")}[\\p{L}\\p{N}]*`;
  }

  // If the rarest word is first met in a fold or a tab, the link goes there, which opens it.
  function foldedHit({ text, folded }, words) {
    if (!folded) return {};
    const hits = words.map((word) => [...text.matchAll(word)]).filter(({ length }) => length);
    const at = hits.sort((first, second) => first.length - second.length)[0]?.[0].index;
    const [anchor] = folded.find(([, start, end]) => start <= at && at < end) ?? [];
    return anchor ? { anchor, at } : {};
  }

  function find(patterns) {
    const words = patterns.map((source) => new RegExp(source, "giu"));
    const count = (text, word) => text.match(word)?.length ?? 0;
    return BOOK_PAGES.flatMap(({ url, sections }) =>
      sections.map((section) => {
        const weights = words.map(
          (word) => 4 * count(section.heading, word) + Math.sqrt(count(section.text, word)),
        );
        const score = weights.reduce((product, weight) => product * weight);
        return { ...section, url, page: sections[0].heading, score, ...foldedHit(section, words) };
      }),
    )
      .filter(({ score }) => score > 0)
      .sort((first, second) => second.score - first.score);
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function excerpt(text, anyWord, at = text.search(anyWord)) {
    const lead = at - EXCERPT_LENGTH / 3;
    const start = lead > 0 ? text.lastIndexOf(" ", lead) + 1 : 0;
    const end = text.indexOf(" ", start + EXCERPT_LENGTH);
    const cut = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
    return cut.split(anyWord).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
  }

  function show() {
    const words = field.value.toLowerCase().match(/\d+\.\d+|[\p{L}\p{N}]+/gu) ?? [];
    const patterns = words.map(pattern);
    const found = words.length ? find(patterns) : [];
    const anyWord = new RegExp(`(${patterns.join("|")})`, "iu");
    list.replaceChildren(
      ...found.slice(0, MOST_SHOWN).map(({ url, anchor, heading, page, text, at }) =>
        element("li", {},
          element("a", { href: `${url}#${anchor}` }, heading),
          element("small", {}, page === heading ? "" : page),
          element("p", {}, ...excerpt(text, anyWord, at)),
        ),
      ),
    );
    const shown = found.length > MOST_SHOWN ? ` The best ${MOST_SHOWN} are shown.` : "";
    const sections = found.length === 1 ? "section" : "sections";
    status.textContent = words.length ? `Found in ${found.length} ${sections}.${shown}` : "";
  }

  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.addEventListener("input", show);
  show();
})();
