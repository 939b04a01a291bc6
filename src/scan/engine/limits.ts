/** A parse takes about thirty times a file's size in memory, and WebAssembly never gives memory back. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;

export const MAX_PARSE_SECONDS = 20;

/** Each holds its own parser, so their number bounds the memory. */
export const MAX_THREADS = 8;

/** What lies deeper in an expression, or behind more calls and constants, is a placeholder. */
export const MAX_DEPTH = 40;

/** The expressions that are evaluated for one site. What remains is a placeholder. */
export const MAX_STEPS = 5000;

/** The different messages of one site, as when it looks its message up in a table. */
export const MAX_ALTERNATIVES = 64;

/** The messages that one message's conditional parts multiply to. A further part is a placeholder. */
export const MAX_VARIANTS = 8;

/** The helpers, one calling the next, through which a message is followed. */
export const MAX_HELPER_DEPTH = 6;

/** The rest of a longer message is a placeholder. */
export const MAX_MESSAGE_LENGTH = 2000;
