import { eq, sql } from "drizzle-orm";
import { familiesBySlug } from "../catalog/hubs.js";
import type { Session } from "../db/session.js";
import { familyOverrides } from "../db/tables/curation.js";
import { targetOf } from "../record/audit.js";
import type { FamilyMerge } from "../record/curation.js";
import { tagName } from "../record/fields.js";
import { currentSlug, redirectSlugs } from "../store/family-aliases.js";
import { refileErrors } from "../store/family-membership.js";
import { writeWithEdges } from "../store/indexes.js";
import { storeArticlesAliasing } from "../store/store-article.js";
import { checkLength, Refused, readArgument } from "./problems.js";
import { audit, checkUnlimited, ownErrorId, type Writer } from "./writer.js";

const MAX_MERGED_AT_ONCE = 10_000;

/** A null family takes the override back. Returns the id of the error. */
export async function assignFamily(writer: Writer, error: string, family: string | null): Promise<string> {
  const familySlug = family === null ? null : readArgument(tagName, family, "family");
  return writeWithEdges(writer.session, async (write) => {
    const { tx } = write;
    const errorId = await ownErrorId(tx, writer, error, "error");
    await storeArticlesAliasing(write, [familySlug], { isScan: false });
    const [override] = await tx.orm
      .delete(familyOverrides)
      .where(eq(familyOverrides.errorId, errorId))
      .returning();
    if (familySlug !== null) await tx.orm.insert(familyOverrides).values({ errorId, familySlug });
    const before = { family: override?.familySlug ?? null };
    if (before.family === familySlug) return errorId;
    await refileErrors(write, sql`id = ${errorId}`);
    audit(write, writer, { action: "assignFamily", target: errorId, before, after: { family: familySlug } });
    write.changed = true;
    return errorId;
  });
}

async function checkFamiliesExist(tx: Session, slugs: string[]): Promise<void> {
  const known = new Set((await familiesBySlug(tx, slugs)).map(({ foundAs }) => foundAs));
  const index = slugs.findIndex((slug) => !known.has(slug));
  if (index === -1) return;
  throw new Refused(
    "NOT_FOUND",
    ["from", String(index)],
    `from.${index}: there is no family ${slugs[index]}`,
  );
}

/** Returns the slug of the family that results. */
export async function mergeFamilies(writer: Writer, merge: FamilyMerge): Promise<string> {
  checkUnlimited(writer, "a family belongs to all repos");
  checkLength(merge.from, MAX_MERGED_AT_ONCE, "from");
  const from = merge.from.map((slug, index) => readArgument(tagName, slug, "from", String(index)));
  const named = readArgument(tagName, merge.into, "into");
  if (from.length === 0) throw new Refused("INVALID", ["from"], "from: name at least one family");

  return writeWithEdges(writer.session, async (write) => {
    await checkFamiliesExist(write.tx, from);
    const current = await currentSlug(write.tx, named);
    if (current === named && from.every((slug) => slug === named))
      throw new Refused("INVALID", ["into"], "into: a family cannot be merged into itself");

    // A former slug stands for its family, unless that family, or the slug itself, is what is being moved.
    const into = from.includes(current) || from.includes(named) ? named : current;
    await redirectSlugs(write, { from, into });
    audit(write, writer, {
      action: "mergeFamilies",
      target: targetOf("FAMILY", into),
      after: { from, into },
    });
    return into;
  });
}
