import type { RequestListener } from "node:http";
import type { HandlerOptions } from "./handler.js";

type HandlerAt = (basePath: string) => RequestListener;

interface LazyHandlers {
  /** Spares the first request the wait. */
  load(): Promise<HandlerAt>;
  handlerAt: HandlerAt;
}

/** Loading the server is about half of the program's start, and most commands never serve a request. */
export function createLazyHandlers(options: HandlerOptions): LazyHandlers {
  let loading: Promise<HandlerAt> | undefined;
  function load(): Promise<HandlerAt> {
    loading ??= import("./handler.js").then(({ createHandlers }) => createHandlers(options));
    return loading;
  }
  function handlerAt(basePath: string): RequestListener {
    let listener: RequestListener | undefined;
    return async (request, response) => {
      listener ??= (await load())(basePath);
      listener(request, response);
    };
  }
  return { load, handlerAt };
}
