-- Records that named `owners` before it had a column. The rules are those of src/record/owners.ts.
-- Postgres reads neither a zero nor half a surrogate pair from JSON, so these are replaced first.
WITH named AS (
	SELECT error_key, regexp_replace(extra, '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::jsonb -> 'owners' AS owners
	FROM error_details WHERE extra LIKE '%"owners"%'
), names AS (
	SELECT error_key, btrim(item #>> '{}', E' \t\r\n') AS name, min(position) AS position
	FROM named, jsonb_array_elements(CASE jsonb_typeof(owners)
		WHEN 'array' THEN owners
		WHEN 'string' THEN to_jsonb(regexp_split_to_array(owners #>> '{}', '[,;\n"\[\]]|\s(?=@)'))
		ELSE '[]' END) WITH ORDINALITY AS items(item, position)
	WHERE jsonb_typeof(item) = 'string' GROUP BY 1, 2
)
UPDATE errors SET owners = listed.owners
FROM (
	SELECT error_key, array_agg(name ORDER BY position) AS owners FROM names
	WHERE length(name) BETWEEN 1 AND 200 GROUP BY 1
) listed
WHERE errors.key = listed.error_key;
--> statement-breakpoint
-- Not read as JSON, which Postgres refuses if it holds a zero. The slug is the first text in it.
UPDATE articles SET own_slug = substring(article from '"slug":"([^"]*)"');
--> statement-breakpoint
-- Earlier rules could pass over a newer record, or keep an article twice. The next sync reads every file again.
UPDATE dataset_files SET dataset_version = '', sha256 = '', etag = NULL, last_modified = NULL;
--> statement-breakpoint
INSERT INTO repo_dates (repo_key, severity, analyzed_at, content_changed_at, error_count)
SELECT repo_key, severity, analyzed_at, content_changed_at, count(*) FROM errors GROUP BY 1, 2, 3, 4;--> statement-breakpoint
INSERT INTO repo_classes (repo_key, severity, error_class, error_count)
SELECT repo_key, severity, error_class, count(*) FROM errors GROUP BY 1, 2, 3;
--> statement-breakpoint
-- The history says when each error came. One that it no longer lists is at least as old as its first entry.
WITH arrivals AS (
	SELECT error_id, max(finished_at) AS added_at
	FROM imports JOIN import_changes ON import_number = number, unnest(error_ids) WITH ORDINALITY AS listed(error_id, place)
	WHERE chunk * 1000 + place <= added GROUP BY 1
)
UPDATE errors SET added_at = coalesce(arrivals.added_at, (SELECT min(finished_at) FROM imports), now())
FROM errors AS stored LEFT JOIN arrivals ON error_id = stored.id
WHERE errors.key = stored.key;
--> statement-breakpoint
INSERT INTO family_severities (family_key, severity, error_count, repo_count)
SELECT family_key, severity, sum(count), count(*)
FROM repo_families, unnest(severities, severity_counts) AS counts(severity, count) GROUP BY 1, 2;
--> statement-breakpoint
INSERT INTO tag_severities (tag_key, severity, error_count, repo_count)
SELECT tag_key, severity, sum(count), count(*)
FROM repo_tags, unnest(severities, severity_counts) AS counts(severity, count) GROUP BY 1, 2;
--> statement-breakpoint
ALTER TABLE search_documents ALTER neighbours SET STORAGE MAIN;
--> statement-breakpoint
-- A trigger, because documents leave by a cascade. They are never updated.
CREATE FUNCTION count_common_terms() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	-- Read once, and not again for each term.
	WITH documents AS MATERIALIZED (SELECT strip(terms) AS terms FROM changed)
	UPDATE common_terms SET error_count = error_count
		+ CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END * (SELECT count(*) FROM documents WHERE terms @@ (SELECT term::tsquery));
	RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER count_inserted AFTER INSERT ON search_documents REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION count_common_terms();
--> statement-breakpoint
CREATE TRIGGER count_deleted AFTER DELETE ON search_documents REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION count_common_terms();
