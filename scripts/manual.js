// The README, the changelog and docs/ as plain pages, for the site's manual/ folder.

import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Marked } from "marked";
import { ROOT } from "./site.js";

/** @type {(file: string) => string} */
const pageOf = (file) => (file === "README.md" ? "index.html" : file.replace(/\.md$/, ".html"));

/** As code hosts name a heading, so that the same links work in both places. @type {(heading: string) => string} */
const anchorOf = (heading) => heading.toLowerCase().replace(/[^\p{L}\p{N} -]/gu, "").replaceAll(" ", "-");

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      const [, file, anchor] = href.match(/^(?:docs\/|\.\.\/)?([\w-]+\.md)(#.*)?$/) ?? [];
      if (file) return `<a href="${pageOf(file)}${anchor ?? ""}">${words}</a>`;
      // The rest of the source is not on the site.
      return /^(#|https:)/.test(href) ? `<a href="${href}">${words}</a>` : words;
    },
    image: ({ href, text }) => `<img src="${basename(href)}" alt="${text.replaceAll('"', "&quot;")}">`,
  },
});

/** @type {(text: string) => string} */
const page = (text) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${text.slice(2, text.indexOf("\n"))} · The manual</title>
<style>${readFileSync(join(ROOT, "style/manual.css"), "utf8")}</style>
<nav><a href="../">Open Sigma Zero</a> · <a href="index.html#manual">Contents</a></nav>
<main>${markdown.parse(text, { async: false })}</main>
</html>
`;

/** @returns {Map<string, Buffer>} Each file of the manual, by its path in the site. */
export function manual() {
  const paths = ["README.md", "CHANGELOG.md", ...readdirSync(join(ROOT, "docs")).sort().map((name) => join("docs", name))];
  return new Map(
    paths.map((path) => {
      const bytes = readFileSync(join(ROOT, path));
      return [`manual/${pageOf(basename(path))}`, path.endsWith(".md") ? Buffer.from(page(String(bytes))) : bytes];
    }),
  );
}
