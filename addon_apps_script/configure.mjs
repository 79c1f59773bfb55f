/** Points the add-on at a service. A script cannot read its own manifest, so both need telling. */

import { readFileSync, writeFileSync } from "node:fs";

const [address = ""] = process.argv.slice(2);
const url = URL.canParse(address) ? new URL(address) : null;
if (url?.protocol !== "https:" || url.href !== `${url.origin}/`) {
  console.error("Give the service's https address, with no path: node configure.mjs https://HOST");
  process.exit(2);
}

rewrite("backend.js", (source) => source.replace(/".*"/, () => JSON.stringify(url.origin)));
rewrite("appsscript.json", (source) => {
  const manifest = { ...JSON.parse(source), urlFetchWhitelist: [`${url.origin}/api/v1/`] };
  return `${JSON.stringify(manifest, null, 2)}\n`;
});
console.log(`The add-on now calls ${url.origin}. Next: clasp push`);

function rewrite(name, change) {
  const file = new URL(name, import.meta.url);
  writeFileSync(file, change(readFileSync(file, "utf8")));
}
