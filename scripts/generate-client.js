/**
 * Writes the web client's protocol types, and the English for the server's errors, from docs/protocol.schema.json.
 * With --check it writes nothing, and fails if they are out of date.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SCHEMA = new URL("../docs/protocol.schema.json", import.meta.url);
const BANNER = "// Generated from docs/protocol.schema.json by `npm run generate`. Do not edit.";

/** A title would give each field a named type of its own. A field called "title" is an object, and stays. */
const withoutTitles = (key, value) => (key === "title" && typeof value === "string" ? undefined : value);

const schema = JSON.parse(readFileSync(SCHEMA, "utf8"), withoutTitles);
const requests = JSON.stringify(schema.$defs.ClientMessage);
for (const [name, definition] of Object.entries(schema.$defs)) {
  // A default makes a field look optional. But every message has a `type`, and the server sends every count.
  const isRequest = requests.includes(`/${name}"`);
  const always = Object.entries(definition.properties ?? {})
    .filter(([field, { default: value }]) =>
      field === "type" ? value : !isRequest && typeof value === "number",
    )
    .map(([field]) => field);
  if (always.length) definition.required = [...new Set([...(definition.required ?? []), ...always])];
}
// Only what the root refers to gets a type.
schema.anyOf = Object.keys(schema.$defs).map((name) => ({ $ref: `#/$defs/${name}` }));

/** The generator knows tuples only by their older spelling. */
const withTuples = (_, value) => (value?.prefixItems ? { ...value, items: value.prefixItems } : value);

const types = await compile(JSON.parse(JSON.stringify(schema), withTuples), "Protocol", {
  additionalProperties: false,
  bannerComment: BANNER,
  maxItems: 2,
  style: { printWidth: 110 },
});

// A `cause` is a library's English, which no catalogue could translate. en.js words those refusals without it.
const refusals = Object.entries(schema["x-refusals"])
  .filter(([, text]) => !text.includes("{cause}"))
  .map(([key, text]) => `  "error.${key}": ${JSON.stringify(text)},\n`);

const files = {
  "client_web/net/protocol.d.ts": types,
  "client_web/i18n/refusals.js": `${BANNER}\n\nexport const refusals = /** @type {const} */ ({\n${refusals.join("")}});\n`,
};
for (const [path, text] of Object.entries(files)) {
  const file = new URL(`../${path}`, import.meta.url);
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (readFileSync(file, "utf8") !== text) {
    console.error(`${path} is out of date. Run \`npm run generate\`.`);
    process.exitCode = 1;
  }
}
