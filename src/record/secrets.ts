const MASK = "****";

/** Keys that their issuers mark with a prefix, and JSON Web Tokens. */
const MARKED_KEYS = [
  /(?:AKIA|ASIA)[A-Z\d]{16}/,
  /(?:gh[oprsu]_|github_pat_|glpat-|npm_|pypi-|hf_|shp(?:at|ss)_|whsec_)(?=[a-z_-]{0,40}[A-Z\d])[\w-]{20,}/,
  /[rs]k[-_](?:live_|test_|(?=[\w-]{0,60}\d)(?=[\w-]{20}))[\w-]{10,}/,
  /xox[abeprs]-[\w-]{10,}/,
  /AIza[\w-]{35}/,
  /SG\.[\w-]{20,}\.[\w-]{20,}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/,
];
const MARKED_KEY = new RegExp(`(?<![\\w-])(?:${MARKED_KEYS.map(({ source }) => source).join("|")})`, "g");

/** Each captures what stands before the secret. */
const INTRODUCED_SECRETS = [
  /(:\/\/[^\s:/@"'`]{0,200}:)[^\s/@"'`{}$%][^\s/"'`{}]{0,200}(?=@)/g,
  /(\b(?:Bearer|Basic) )(?=[a-z-]{0,40}[A-Z\d=])(?![A-Z][a-z]+\b)[\w.~+/-]{12,}=*/g,
  // Connection strings: Go's for MySQL, then ADO.NET's, ODBC's and libpq's.
  /(["`][\w.-]{1,100}:)[^\s"`{$%][^\s"`]{0,200}(?=@(?:tcp|unix)\()/g,
  /((?:["'`;]|\b(?:user|dbname|host|port)=[^\s,]{1,200} )(?:password|pwd)=)(?![$%{]|#\{)[^\s;"'`\\]{4,}/gi,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
  /([?&;](?:password|pwd|secret|token|api_?key|access_token|AccountKey|sig)=)[\w+/=!.-]{4,}/gi,
];

/** A quoted value that is given to, or compared with, a name such as `dbPassword` or `API_KEY`. */
const NAMED_SECRET =
  /(pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|(?:api|access|secret|private|signing|encryption)[_-]?key(?:_base)?)(["'\]]{0,2}(?:: ?&?\w{1,20}| string)?\s{0,20}(?:[:!=]?==?|=>|:|\(|\|\||\?\?|(?<=["']),)\s{0,20}[bru@]?(["'`]))((?:(?!\3)[^\n\\]|\\.){4,2000})(?=\3)/gi;
const PLACEHOLDER = /[$#]?\{.*\}|^\$\w+$|^\s|\s$/;
const FORMAT_VERB = /%[sdvq]/;
const LIKE_A_KEY = /^(?=.*\d)\S{8,}$/;

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(.{0,20000}?)(?=-----END )/gs;

function isSecretValue(name: string, operator: string, value: string): boolean {
  // INVALID_PASSWORD = "The password is wrong" is a message.
  const isWording = value.toLowerCase().includes(name.toLowerCase()) && !/\d/.test(value);
  if (isWording || PLACEHOLDER.test(value)) return false;
  // Parsers have tokens too, a call's argument is seldom the secret itself, and a random key may hold a `%s`.
  const needsProof = /^(?:token|pass)$/i.test(name) || /[(,]/.test(operator) || FORMAT_VERB.test(value);
  return !needsProof || LIKE_A_KEY.test(value);
}

/** Replaces what looks like a key, a token or a password by stars. Every line stays where it was. */
export function maskSecrets(text: string): string {
  const masked = text
    .replace(PRIVATE_KEY, (_, begin: string, body: string) => begin + body.replace(/[\w+/=]{16,}/g, MASK))
    .replace(MARKED_KEY, MASK)
    .replace(NAMED_SECRET, (whole, name: string, operator: string, _quote, value: string) =>
      isSecretValue(name, operator, value) ? name + operator + MASK : whole,
    );
  return INTRODUCED_SECRETS.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), masked);
}
