// Writes the types of what the pages send and receive over HTTP, from the OpenAPI files, into src/generated.

import { mkdir, writeFile } from "node:fs/promises";
import openapiTS, { astToString } from "openapi-typescript";

const folder = new URL("src/generated/", import.meta.url);
await mkdir(folder, { recursive: true });
for (const api of ["admin", "player"]) {
  const source = `docs/openapi-${api}.yaml`;
  const types = await openapiTS(new URL(`../${source}`, import.meta.url), {
    rootTypes: true,
    rootTypesNoSchemaPrefix: true,
  });
  await writeFile(new URL(`${api}.ts`, folder), `// Generated from ${source}. Do not edit.\n\n${astToString(types)}`);
}
