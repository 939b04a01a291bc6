import type { VNode } from "preact";

interface Props {
  root: string;
  text?: string;
  /** Looks only among this service's errors. */
  service?: string | undefined;
}

/** It posts, so that a trace stays out of addresses, the browser's history and access logs. */
export function PasteBox({ root, text, service }: Props): VNode {
  return (
    <form class="paste-box" method="post" action={`${root}/`}>
      <textarea
        id="box"
        name="text"
        rows={service && !text ? 2 : 5}
        required
        spellcheck={false}
        aria-label="Words, a log line or a stack trace"
        placeholder="Paste a stack trace or a log line, or type a few words"
      >
        {text}
      </textarea>
      {service && <input type="hidden" name="service" value={service} />}
      <div>
        <span>
          {service && `Looks only in ${service} and what it runs. `}A trace stays out of URLs and logs.
        </span>
        <button type="submit" class="primary">
          Look it up
        </button>
      </div>
    </form>
  );
}
