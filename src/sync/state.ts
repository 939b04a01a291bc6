// What earlier imports of a dataset have done.
import { and, eq, type SQL } from "drizzle-orm";
import type { Session } from "../db/session.js";
import { datasetFiles, datasets } from "../db/tables/sync.js";
import type { ListedFile, Manifest } from "./manifest.js";

export type DoneFile = typeof datasetFiles.$inferSelect;
type FileAddress = Pick<DoneFile, "location" | "path">;

/** With these, the manifest alone tells whether anything is left to do. */
export interface Contents {
  manifest: Manifest;
  /** Null if a list could not be read in full, and must be fetched again. */
  files: ListedFile[] | null;
}

export async function loadContents(session: Session, location: string): Promise<Contents | null> {
  const [row] = await session.orm.select().from(datasets).where(eq(datasets.location, location));
  return row ? (row.contents as Contents) : null;
}

export async function saveContents(session: Session, location: string, contents: Contents): Promise<void> {
  await session.orm
    .insert(datasets)
    .values({ location, contents })
    .onConflictDoUpdate({ target: datasets.location, set: { contents } });
}

/** By path. */
export async function loadDoneFiles(session: Session, location: string): Promise<Map<string, DoneFile>> {
  const rows = await session.orm.select().from(datasetFiles).where(eq(datasetFiles.location, location));
  return new Map(rows.map((row) => [row.path, row]));
}

function at({ location, path }: FileAddress): SQL | undefined {
  return and(eq(datasetFiles.location, location), eq(datasetFiles.path, path));
}

export async function markUndone(tx: Session, file: FileAddress): Promise<void> {
  await tx.orm.delete(datasetFiles).where(at(file));
}

/** In every dataset. */
export async function markRepoUndone(tx: Session, repoKey: number): Promise<void> {
  await tx.orm.delete(datasetFiles).where(eq(datasetFiles.repoKey, repoKey));
}

export async function markDone(tx: Session, file: DoneFile): Promise<void> {
  await markUndone(tx, file);
  await tx.orm.insert(datasetFiles).values(file);
}

/** Does nothing if another writer has meanwhile removed the repo, or stored other content of the file. */
export async function markStillDone(tx: Session, file: DoneFile): Promise<void> {
  const { datasetVersion, etag, lastModified } = file;
  await tx.orm
    .update(datasetFiles)
    .set({ datasetVersion, etag, lastModified })
    .where(and(at(file), eq(datasetFiles.sha256, file.sha256)));
}
