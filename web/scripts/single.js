// Writes dist/tilebase.html: the built page as one file. A page that is opened from the disk may fetch
// nothing, so each of its files becomes an address that holds the file's bytes.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname } from "node:path";

const TYPES = {
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

const names = readdirSync("dist/assets");
const nameOf = (pattern) => names.find((name) => pattern.test(name));
const textOf = (name) => readFileSync(`dist/assets/${name}`, "utf8");
const addressOf = (name) =>
  `data:${TYPES[extname(name)]};base64,${readFileSync(`dist/assets/${name}`, "base64")}`;

const [font, icon] = [nameOf(/\.woff2$/), nameOf(/\.svg$/)];
const style = textOf(nameOf(/\.css$/)).replace(`./${font}`, addressOf(font));

// The script names the engine twice, so each file's address is a constant.
const used = [icon, nameOf(/\.wasm$/), nameOf(/^worker/)];
let script = textOf(nameOf(/^index.*\.js$/));
used.forEach((name, at) => {
  script = script.replaceAll(new RegExp(`["'\`]${name}["'\`]`, "g"), `inlinedFiles[${at}]`);
});
const files = `const inlinedFiles = ${JSON.stringify(used.map(addressOf))};`;
const licences = readFileSync("dist/licences.txt", "utf8").replaceAll("--", "");

const head = `<link rel="icon" href="${addressOf(icon)}" />
<style>${style}</style>
<script type="module">${files}${script.replaceAll("</script", "<\\/script")}</script>
<!-- ${licences} -->
</head>`;
const bare = readFileSync("dist/index.html", "utf8").replaceAll(
  /<link[^>]*>|<script[^>]*><\/script>/g,
  "",
);
writeFileSync(
  "dist/tilebase.html",
  bare.replace("</head>", () => head),
);
