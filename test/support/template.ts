import { openDatabase } from "../../src/db/database.js";
import { upgradeIndexes } from "../../src/store/indexes.js";

/** An empty database as the library leaves it on opening, for tests to copy. */
export async function prepareTemplate(location) {
  const { session, close } = await openDatabase(location);
  await upgradeIndexes(session);
  await close();
}
