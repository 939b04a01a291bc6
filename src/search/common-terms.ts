// A count visits every match, so those of the commonest terms are stored. Triggers on `search_documents` keep
// them exact. Which terms have one changes only how long an answer takes.
import { type SQL, sql } from "drizzle-orm";
import { makeRoomForGin } from "../db/maintenance.js";
import type { Session } from "../db/session.js";

/** A term is common if so many errors of the sample have it. */
const SAMPLE_SIZE = 400;
const MIN_ERRORS = 100;
/** Each costs every write a little. */
const MAX_TERMS = 100;

/** Ids are hashes, so the first in their order are a fair sample, and one that a small import leaves as it is. */
const SAMPLE = `select terms from search_documents
  where error_key in (select key from errors order by id limit ${SAMPLE_SIZE})`;

/** Counts the terms that have become common, and forgets those that no longer are. */
export async function chooseCommonTerms(tx: Session): Promise<void> {
  await makeRoomForGin(tx);
  await tx.rows(sql`
    with common as (
      select word from ts_stat(${SAMPLE}) where ndoc >= ${MIN_ERRORS} order by ndoc desc, word limit ${MAX_TERMS}
    ), forgotten as (
      delete from common_terms where term not in (select word from common)
    )
    insert into common_terms (term, error_count)
    select word, (select count(*) from search_documents where terms @@ word::tsquery)
    from common where word not in (select term from common_terms)`);
}

/** The number of a tsquery's matches if it is one common term, and otherwise null. */
export function storedCount(tsquery: SQL): SQL {
  return sql`(select error_count from common_terms where term = ${tsquery})`;
}
