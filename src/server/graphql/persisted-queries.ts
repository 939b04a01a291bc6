// Automatic persisted queries: a client sends a query's hash, and its text only if the server lacks it.
import { hash } from "node:crypto";
import { GraphQLError } from "graphql";
import type { Plugin } from "graphql-yoga";
import { LRUCache } from "lru-cache";

const CACHE_BYTES = 8 * 1024 * 1024;
const ENTRY_BYTES = 200;

function failure(status: number, code: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code, http: { status } } });
}

export function usePersistedQueries(): Plugin {
  const queries = new LRUCache<string, string>({
    maxSize: CACHE_BYTES,
    maxEntrySize: CACHE_BYTES / 32,
    sizeCalculation: (query) => query.length * 2 + ENTRY_BYTES,
  });

  return {
    onParams({ params, setParams }): void {
      const sha256Hash: unknown = params?.extensions?.persistedQuery?.sha256Hash;
      if (typeof sha256Hash !== "string") return;

      if (typeof params.query === "string") {
        if (hash("sha256", params.query) !== sha256Hash)
          throw failure(400, "PERSISTED_QUERY_MISMATCH", "sha256Hash is not the hash of the query.");
        queries.set(sha256Hash, params.query);
        return;
      }
      const query = queries.get(sha256Hash);
      // Clients look for this very message. A miss is a normal step, and some give up on any other status.
      if (query === undefined) throw failure(200, "PERSISTED_QUERY_NOT_FOUND", "PersistedQueryNotFound");
      setParams({ ...params, query });
    },
  };
}
