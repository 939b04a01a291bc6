/** A failure that its reader can mend. The message is one line, and names the cause and the remedy. */
export class UserFault extends Error {
  override readonly name: string = "UserFault";
}

/** An argument that the caller got wrong. A GraphQL client sees it under the code BAD_USER_INPUT. */
export class BadInput extends UserFault {
  override readonly name: string = "BadInput";
}

/** The database failed or refused, through no fault of the input. A GraphQL client sees it under `publicCode`. */
export class DatabaseFault extends UserFault {
  override readonly name: string = "DatabaseFault";
  constructor(
    readonly publicCode: "DATABASE_UNAVAILABLE" | "VERSION_MISMATCH" | "WRITER_BUSY",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Drizzle's query builder wraps a failure in an error that quotes the SQL. This takes a DatabaseFault out again. */
export function unwrapFault(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof DatabaseFault ? error.cause : error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or database error, such as ENOENT or 57014, however deeply it is wrapped. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return "code" in error && typeof error.code === "string" ? error.code : codeOf(error.cause);
}
