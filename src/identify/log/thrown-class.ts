/** What the full name of an exception's class tells of the program that threw it. */
export interface ClassOrigin {
  runtime: string | undefined;
  /** The names before the class's own, in lower case. None for a class of the runtime itself. */
  package: string[];
}

const QUALIFIED_CLASS =
  /(?:^|[\s(=])((?:\w{1,60}(?:\.|\\|::)){1,12})[A-Z]\w{0,80}(?:Error|Exception)(?=: |[:)]?$)/m;
const RUNTIME_PACKAGE = /^(?:javax?|jakarta|kotlin|System|builtins)\./;

/** The first that fits the package tells. Python's have no mark but their lower case, which a JVM's share. */
const NOTATIONS: [runtime: string, RegExp][] = [
  ["php", /\\/],
  ["ruby", /^[A-Z]\w*::/],
  ["jvm", /^(?:javax?|jakarta|kotlin|org|com|io|net)\./],
  ["dotnet", /^[A-Z]\w*\./],
  ["python", /\.(?:exc|exceptions|errors?)\.$/],
];

/** Of the first class that the text prints with its package. */
export function classOrigin(text: string): ClassOrigin {
  const qualifier = QUALIFIED_CLASS.exec(text)?.[1] ?? "";
  return {
    runtime: NOTATIONS.find(([, notation]) => notation.test(qualifier))?.[0],
    package: RUNTIME_PACKAGE.test(qualifier) ? [] : (qualifier.toLowerCase().match(/\w+/g) ?? []),
  };
}
