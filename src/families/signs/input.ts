import type { SignsByTag } from "../signs.js";

/** What a program is given: arguments, flags, settings and the types of values. */
export const INPUT: SignsByTag = {
  validation: {
    "missing-required-argument": {
      sure: `missing required|mandatory, missing ... @argument, @argument ... is required|missing|mandatory,
        required ... @argument|field|attribute|property ... missing, argument missing error`,
      likely: `is required|mandatory ., is required for|when|if|but|in, must be @given & !must be set to @value,
        must specify|provide|supply|pass, no ... specified|provided|given|supplied, not specified|provided|supplied,
        please|need specify|provide|supply & missing, requires ... @argument, . ... required . & !is not required`,
      hints: "missing, requires",
      conditions: "@null, empty|blank",
    },
    "empty-required-field": {
      sure: `cannot|not|never be empty|blank, cannot|not be @null or|nor empty|blank,
        must be non empty, must be nonempty, cannot|not be empty|blank or @null`,
      likely: `is empty|blank ., non empty, . empty & !empty response|reply|result, @null or empty,
        must have|contain at least one, at least one ... must|required, requires at least one`,
      hints: "empty|blank",
      conditions: "empty|blank, length|len|size|count ... ==|=== 0",
    },
    "null-argument": {
      sure: "cannot|not|never be @null, must be non @null, argument null error, @null @argument",
      likely: "is null ., == null, . null, null pointer, non null, @null is not allowed|permitted",
      hints: "@null",
      conditions: "==|===|is @null",
    },
    "invalid-argument-value": {
      likely: "@invalid value|@argument & !@invalid argument error, @invalid ... value, @value is not valid",
      hints: `@invalid, must|cannot be, must not|have|contain, not valid|allowed, value|argument error,
        einval, bad request`,
      statuses: [400],
    },
    "invalid-argument-format": {
      likely: `@invalid ... format|syntax, must ... in|of ... format|form, expected ... format, malformed,
        must start|begin|end with, must not start|begin|end with, must match ... pattern|regex|format,
        not ... correct|valid|expected format, @invalid ... uuid|hex|base64|email, not valid uuid|hex|base64|email,
        . format error`,
      hints: "@failed parse, @invalid character",
      conditions: "match|test|regex, starts|ends with",
    },
    "invalid-argument-count": {
      sure: `@invalid|unexpected number of ... @argument, too many|few ... @argument, not enough @argument,
        takes|expects|requires|accepts exactly|at|no|only ... @argument, arity,
        takes|expects|requires|accepts _|1|2|3|one|two|three @argument, argument count`,
      conditions: "len argument, argument length|size|count",
    },
    "value-out-of-range": {
      sure: `must be ... positive|negative|nonnegative|between, must|cannot be ... greater|less|larger|smaller than,
        must be >|<|>=|<=, cannot|not be negative|zero|0, must be in|within ... range, argument out of range`,
      likely: `out of range, outside ... range, must be at least|most, must not|cannot exceed, cannot exceed,
        >|<|>=|<= 0|1, too small|low|high, . negative, is negative, non negative, must be non zero`,
      hints: "range error, too large|big|long|short",
      conditions: "<|>|<=|>=",
    },
    "invalid-enum-value": {
      sure: `must be one of, expected one of, not one of, @invalid|@unknown ... enum,
        valid|allowed|supported|possible|accepted values|options|choices is|.|include`,
      likely: `@unknown|unsupported|@invalid ... mode|strategy|policy|level|kind|algorithm|style|variant|unit|direction,
        must be either, choose from, @unknown ... type|action|operator|format|method|provider|backend`,
      hints: "@unknown|unsupported, must be ... or",
      conditions: "not in, not ... includes|contains",
    },
    "mutually-exclusive-options": {
      sure: `mutually exclusive, cannot|not ... both, only one of, cannot be used|combined|specified together,
        cannot ... at same time, exactly|most one of, not both`,
      likely: `cannot be used|combined|specified|set with, cannot use|specify|combine|set ... with|together,
        cannot mix|combine, conflicting options|flags|@argument, _flag ... incompatible|conflicts with`,
    },
    "invalid-identifier-format": {
      likely: `@invalid ... name|identifier|id . & !@invalid ... or, @invalid ... name|identifier @value,
        not valid ... name|identifier, name|identifier ... must|cannot|may ... contain|start|begin|match,
        name|identifier ... is invalid, name|identifier contains @invalid, is reserved`,
    },
    "duplicate-identifier": {
      sure: "duplicate ... name|key|id|identifier|field|column|definition|entry, must be|have unique",
      likely: `duplicate, already defined|declared|registered|used, defined|declared|specified ... twice,
        defined|declared|specified|registered multiple times, defined|declared|specified|appears more than once,
        not unique, redefined|redeclared`,
    },
    "invalid-constructor-argument": {
      likely: "@invalid ... constructor @argument, passed ... constructor, constructor requires|expects",
      hints: "constructor, cannot construct|instantiate",
    },
    "schema-validation-failed": {
      sure: "schema validation, not match|conform ... schema, validate ... against ... schema",
      likely: "validation failed, failed validation, @invalid schema",
      hints: "validation error, @failed validate",
      statuses: [422],
    },
  },
  cli: {
    "missing-cli-argument": {
      sure: `_flag ... is required, _flag ... must be @given, missing ... _flag|flag, flag ... is required,
        must specify|provide ... _flag, required flag, _flag requires ... @argument|value`,
      likely: ". usage ., requires _flag, no command|subcommand @given",
    },
    "invalid-cli-argument": {
      sure: "@invalid|@unknown|unsupported ... _flag|flag|subcommand, _flag must be & !_flag must be @given",
      likely: "@unknown command|argument, command line & @invalid|@unknown",
      hints: "_flag, usage error",
    },
  },
  configuration: {
    "missing-required-config": {
      sure: "missing ... @config & !@config file, is not configured, no ... configured, must be configured",
      likely: `not configured, @config ... is required|missing, missing|required ... in ... @config,
        no ... @config ... found|provided`,
      hints: "not set, is required|missing & @config",
    },
    "invalid-config-value": {
      sure: "@invalid @config, @invalid ... in|for ... @config",
      likely:
        "@invalid ... @config, @config ... is invalid, misconfigured, improperly configured, config error",
      hints: "@config",
    },
    "unknown-config-key": {
      sure: "@unknown|unsupported|unexpected ... @config key|option|property|field|parameter, @unknown setting",
      likely: "@unknown option|directive|subdirective, @unknown key|field|property & @config",
    },
    "missing-env-var": {
      sure: `environment|env variable|var & not set|defined|found|provided, environment|env variable|var & missing|required|unset,
        environment|env variable|var & must be set|defined, set ... environment|env variable|var & not|no|missing`,
      likely: "_capitals is not set|defined, _capitals not set, _capitals must be set, missing env",
      conditions: "env|environ|getenv",
    },
    "invalid-env-var-value": {
      sure: "environment|env variable|var & @invalid|parse",
      hints: "environment|env variable|var",
    },
    "config-file-not-found": {
      sure: `@config file ... not found|exist, cannot find|locate ... @config file, no ... @config file,
        missing ... @config file`,
    },
    "config-parse-error": {
      sure: "@failed @parse ... @config|toml|ini, . @parse ... @config, config parse error",
      likely: "@failed load|read ... @config, @invalid toml",
    },
  },
  types: {
    "type-mismatch": {
      sure: "type mismatch, mismatched types, must be ... instance|subclass of, must be of type",
      likely: `must be @type, expected @type, expected ... to be @type, is not @type ., not of type, not instance of,
        @invalid|unexpected type, must return @type, must implement|extend|inherit, . not @type ., expected type,
        @invalid|unexpected ... type & expected, incompatible types, class cast error, is not callable|iterable`,
      hints: "type error, expected & got|received|given|found, @invalid|unexpected ... type",
      conditions: "typeof|instanceof|isinstance|issubclass|callable, is array|string|a, kind|instance of",
    },
    "type-conversion-failed": {
      sure: "@failed convert|cast|coerce, cannot be converted|cast|coerced",
      likely: `conversion failed|error, invalid cast, number format error, @invalid integer|number|float|boolean .,
        @failed parse ... int|integer|number|float|bool|boolean, not valid integer|number|float|boolean`,
    },
    "incompatible-source-type": {
      likely:
        "unsupported ... type & !unsupported ... content|media|file type, type ... is not supported, cannot scan",
    },
    "shape-mismatch": {
      sure: `shape|dimension mismatch, incompatible|mismatched|inconsistent shapes|dimensions, same shape,
        shapes|dimensions ... not|must match, must have ... shape|dimensions|rank, cannot ... broadcast|reshape`,
      likely: `same length|size|rank|dimensions, length mismatch, must be ... 1d|2d|3d|dimensional|square,
        must be 1|2|3 d, expected ... shape|ndim|dimensions, @invalid ... shape, shape & must|expected`,
      conditions: "shape|ndim|rank",
    },
    "dtype-mismatch": {
      sure: "dtype & must|expected|unsupported|mismatch|@invalid, dtype & not supported|match",
      hints: "dtype",
      conditions: "dtype",
    },
    "index-out-of-range": {
      sure: "index|offset|position|axis ... out of range|bounds",
      likely: "out of bounds, . index error, @invalid index",
    },
    "integer-overflow": {
      sure: "integer|int|arithmetic|numeric overflow, overflows ... int|int32|int64|uint32|uint64|integer|long",
      likely:
        "overflow|underflow & !stack|buffer|queue overflow|underflow, not fit in|into ... int|integer|bit|u32|u64",
    },
  },
};
