// What each language's sites print. `expectMarkedSites` explains the arrows.
import { describe, it } from "vitest";
import { expectMarkedSites } from "../support/sites.js";

const finds = (what, files) => it(what, () => expectMarkedSites(files));

describe("JavaScript", () => {
  finds("concatenation, conditionals, variables, and a constant of another file", {
    "texts.js": `exports.CLOSED = "The till is closed";`,
    "till.js": `
const { CLOSED } = require("./texts");
function pay(order, card) {
  if (!order) throw new TypeError("No order for " + card.holder); ⇒ TypeError: No order for \${holder}
  if (order.late) throw new Error(card ? "The card came late" : CLOSED); ⇒ Error: The card came late | Error: The till is closed
  let text = \`Order \${order.id} is\`;
  text += " on hold";
  const error = new RangeError(text); ⇒ RangeError [E_HOLD]: Order \${id} is on hold
  error.code = "E_HOLD";
  console.log("Nothing is wrong here");
  throw error;
}`,
  });
  finds("helpers, whatever their names, logs and responses", {
    "app.js": `
function insist(fact, words) {
  if (!fact) throw new Error("Shop: " + words); ⇒ Error: Shop: \${words}
}
function query(sql) {
  if (down) throw new Error("Cannot run " + sql); ⇒ Error: Cannot run \${sql}
}
app.get("/orders", (req, res) => {
  query("DELETE FROM carts");
  insist(req.user, "sign in first"); ⇒ Error: Shop: sign in first
  console.error("Cannot reach %s", req.host); ⇒ <console>: Cannot reach \${host}
  res.status(404).json({ error: "No such order" }); ⇒ (404): No such order
  res.status(200).send("All is well");
});`,
  });
  finds("a table of codes, whether or not its way to a throw can be followed", {
    "codes.js": `
const TEXTS = { E_FULL: "The shelf is full", E_BARE: "The shelf is bare" };
const errorCodes = [
  { code: 7, message: "The broker is away" }, ⇒ [7]: The broker is away
];
const retriedErrors = ["connection reset by peer"];
class ShelfError extends Error {
  constructor(code) { super(TEXTS[code]); this.code = code; }
}
function stock(shelf) {
  if (shelf.full) throw new ShelfError("E_FULL"); ⇒ ShelfError [E_FULL]: The shelf is full
}`,
  });
  finds("a variable that another closure fills", {
    "get.js": `
function get(response, reject) {
  let body = "";
  response.on("data", (chunk) => { body += chunk; });
  response.on("end", () => reject(new Error("The server said " + body))); ⇒ Error: The server said \${body}
}`,
  });
});

describe("TypeScript", () => {
  finds("a subclass's constructor, a factory and an enum", {
    "errors.ts": `
export enum Texts { Gone = "The basket is gone" }
export class NotInstalled extends Error {
  readonly code = "E_MISSING";
  constructor(name: string) { super(\`Install \${name} first\`); }
}
export class BasketError extends Error {
  static empty(id: string): BasketError {
    return new BasketError(\`Basket \${id} is empty\`); ⇒ BasketError: Basket \${id} is empty
  }
}`,
    "view.tsx": `
import { BasketError, NotInstalled, Texts } from "./errors.js";
export function View({ basket }: Props) {
  if (!driver) throw new NotInstalled("pg"); ⇒ NotInstalled [E_MISSING]: Install pg first
  if (!basket) throw new NotFoundException(Texts.Gone); ⇒ NotFoundException (404): The basket is gone
  if (basket.empty) throw BasketError.empty(basket.key); ⇒ BasketError: Basket \${key} is empty
  return <p>All is well</p>;
}`,
  });
});

describe("Python", () => {
  finds("formats, assertions, logs, responses and __str__", {
    "errors.py": `
SLOW = "The export to %s took %d seconds"
class Locked(Exception):
    def __init__(self, table):
        self.table = table
    def __str__(self):
        return f"Table {self.table} is locked"`,
    "jobs.py": `
from .errors import SLOW, Locked
def run(bucket, waited):
    assert bucket, "Name a bucket" ⇒ AssertionError: Name a bucket
    if waited:
        raise TimeoutError(SLOW % (bucket, waited)) ⇒ TimeoutError: The export to {bucket} took {waited} seconds
    if bucket.odd:
        raise ValueError("Bucket {} is " "odd".format(bucket)) ⇒ ValueError: Bucket {bucket} is odd
    if bucket.busy:
        raise Locked("orders") ⇒ Locked: Table orders is locked
    if bucket.taken:
        raise exceptions.Taken("It is not yours") ⇒ Taken: It is not yours
    logger.error("Lost %s on the way", bucket) ⇒ <console>: Lost {bucket} on the way
    logger.log(logging.ERROR, "Lost it again") ⇒ <console>: Lost it again
    logger.log(logging.INFO, "Found it again")
    raise HTTPException(status_code=409, detail="It runs already") ⇒ HTTPException (409): It runs already`,
  });
  finds("a class's table of messages", {
    "fields.py": `
class Field:
    default_error_messages = {"required": _("Fill this in.")}
    def fail(self, key):
        raise ValidationError(self.error_messages[key])
class Date(Field):
    default_error_messages = {
        "format": "This is no date.",
        "early": "This is before {start}.", ⇒ This is before {start}.
    }
    def read(self, text):
        if not text:
            self.fail("required") ⇒ ValidationError: Fill this in.
        self.fail("format") ⇒ ValidationError: This is no date.`,
  });
});

describe("Go", () => {
  finds("sentinels, wrapping, error types, panics and responses", {
    "store/errors.go": `package store
var ErrClosed = errors.New("store is closed") ⇒ store is closed
type BadKey struct {
	why string
}
type Unfit string
func (e Unfit) Error() string { return "unfit (" + string(e) + ")" }
func check() error { return Unfit("it is too long") } ⇒ Unfit: unfit (it is too long)
func (e *BadKey) Error() string { return "bad key: " + e.why }`,
    "api/get.go": `package api
import "example.com/shop/store"
func Get(w http.ResponseWriter, key string) error {
	if closed {
		return store.ErrClosed ⇒ store is closed
	}
	if key == "" {
		return &store.BadKey{"it is empty"} ⇒ BadKey: bad key: it is empty
	}
	if w == nil {
		panic(fmt.Sprintf("no writer for %q", key)) ⇒ <panic>: no writer for {key}
	}
	http.Error(w, "try again later", http.StatusServiceUnavailable) ⇒ (503): try again later
	return fmt.Errorf("reading %s: %w", key, err) ⇒ reading {key}: {err}
}`,
  });
  finds("constants of an error type that words them in a switch", {
    "codes.go": `package a
type Code int
const (
	ErrAway Code = iota
	ErrBusy
)
func (c Code) Error() string {
	switch c {
	case ErrAway:
		return "the broker is away"
	case ErrBusy:
		return "the broker is busy"
	}
	return ""
}
func send() error {
	return ErrBusy ⇒ Code: the broker is busy
}`,
  });
});

describe("Java", () => {
  finds("resources, enums of codes, preconditions and builders", {
    "messages.properties": "stock.low=Only {0} are left\n",
    "messages_de.properties": "stock.low=Nur noch {0}\n",
    "Code.java": `
enum Code {
  NO_STOCK("Nothing is in stock");
  final String text;
  Code(String text) { this.text = text; }
}
class ShopException extends RuntimeException {
  ShopException(Code code) { super(code.text); }
}`,
    "Shop.java": `
class Shop {
  void sell(Item item, int left) {
    Objects.requireNonNull(item, "Give an item"); ⇒ NullPointerException: Give an item
    checkArgument(left >= 0, "Cannot have %s items", left); ⇒ IllegalArgumentException: Cannot have {left} items
    if (left == 0) throw new ShopException(Code.NO_STOCK); ⇒ ShopException [NO_STOCK]: Nothing is in stock
    if (left < 3) throw new IOException(Messages.get("stock.low", left)); ⇒ IOException: Only {left} are left
    if (gone) throw Status.NOT_FOUND.withDescription("The item is gone").asRuntimeException(); ⇒ The item is gone
    logger.log(Level.SEVERE, "The shelf broke"); ⇒ <console>: The shelf broke
    StringBuilder text = new StringBuilder();
    text.append("Cannot sell ").append(item);
    throw new IllegalStateException(text.toString()); ⇒ IllegalStateException: Cannot sell {item}
  }
}`,
  });
  finds("the overload that a call means", {
    "Calls.java": `
class Calls {
  static RuntimeException error(Method method, String message, Object... args) {
    return error(method, null, message, args);
  }
  static RuntimeException error(Method method, Throwable cause, String message, Object... args) {
    return new IllegalStateException(String.format(message, args), cause);
  }
  void adapt(Method method, Type type) {
    throw error(method, failure, "No adapter for %s", type); ⇒ IllegalStateException: No adapter for {type}
  }
}`,
  });
});

describe("Kotlin", () => {
  finds("templates, preconditions, a Java constant, and a factory with its class's name", {
    "Texts.java": `class Texts { static final String SHUT = "The gate is shut"; }`,
    "Gate.kt": `
class GateException(message: String) : IOException(message)
fun GateException(wanted: String, found: Int) = GateException("Expected $wanted, not $found") ⇒ GateException: Expected \${wanted}, not \${found}
fun open() {
  check(!closed) { "closed" } ⇒ IllegalStateException: closed
}
fun pass(ticket: Ticket) {
  require(ticket.valid) { "Ticket \${ticket.id} is void" } ⇒ IllegalArgumentException: Ticket \${id} is void
  if (shut) error(Texts.SHUT) ⇒ IllegalStateException: The gate is shut
  if (torn) error(buildString { append("Torn: "); append(ticket) }) ⇒ IllegalStateException: Torn: \${ticket}
  throw GateException("a stamp", ticket.mark) ⇒ GateException: Expected a stamp, not \${mark}
}`,
  });
  finds("code that the grammar cannot read as it stands", {
    "Query.kt": `
class Query
  internal constructor(internal val table: Table) {
  val name
    @OptIn(Internal::class)
    get() = table.name
  fun run(value: Any) {
    where?.let { add(it) }
    when (value) {
      is String if value.isBlank() -> error("The text is blank") ⇒ IllegalStateException: The text is blank
      else -> error("Cannot bind $value") ⇒ IllegalStateException: Cannot bind \${value}
    }
  }
}`,
  });
});

describe("C#", () => {
  finds("resources, throw helpers, responses, and async as a name", {
    "Strings.resx": `<root><data name="Busy" xml:space="preserve"><value>Pool {0} is busy</value></data></root>`,
    "Pool.cs": `
static class ThrowHelper {
  internal static void ThrowInvalid(string message) => throw new InvalidOperationException(message);
}
class Pool {
  IActionResult Rent(bool async, string name) {
    if (async) throw new TimeoutException(string.Format(Strings.Busy, name)); ⇒ TimeoutException: Pool {name} is busy
    if (closed) ThrowHelper.ThrowInvalid($"{nameof(Pool)} is closed{Environment.NewLine}Open it"); ⇒ InvalidOperationException: Pool is closed\\nOpen it
    if (name == null) throw new ArgumentNullException(nameof(name), "Name a pool"); ⇒ ArgumentNullException: Name a pool
    _logger.LogError(failure, "Renting {Name} failed", name); ⇒ <console>: Renting {Name} failed
    return BadRequest("The pool is dry"); ⇒ (400): The pool is dry
  }
}`,
  });
});

describe("Rust", () => {
  finds("derived messages, macros and panics, but no tests", {
    "src/lib.rs": `
#[derive(Debug, Error)]
pub enum Error {
    #[error("no row {0} here")]
    NoRow(u32),
    #[error("protocol: {0}")]
    Protocol(String),
}
macro_rules! refuse {
    ($what:expr) => { return Err(Error::Protocol(format!("{:?} was refused", $what))) }; ⇒ Protocol: protocol: {what} was refused
}
fn read(row: u32) -> Result<(), Error> {
    assert!(row > 0, "rows start at one, not {row}"); ⇒ <panic>: rows start at one, not {row}
    let file = open().expect("the file is open"); ⇒ <panic>: the file is open
    if file.old { refuse!("an old file"); } ⇒ Protocol: protocol: "an old file" was refused
    Err(Error::NoRow(row)) ⇒ NoRow: no row {row} here
}
#[cfg(test)]
mod tests {
    fn check() { panic!("only a test says this"); }
}`,
  });
  finds("Display by a nested pattern, and a sentence that reading loses track of", {
    "src/lib.rs": `
enum Kind { User(User) }
enum User { Body, Service }
impl Error for Kind {}
impl Display for Kind {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Kind::User(User::Body) => f.write_str("the body failed"),
            Kind::User(User::Service) => f.write_str("the service failed"),
        }
    }
}
fn serve() -> Result<(), Kind> {
    if down { return Err(Kind::User(User::Service)); } ⇒ User: the service failed
    Err((Code::Io, "the socket went away").into()) ⇒ the socket went away
}`,
  });
});

describe("Ruby", () => {
  finds("raise in its forms, heredocs, constructors and translations", {
    "config/locales/en.yml": "en:\n  shop:\n    sold_out: The last %{item} is sold\n",
    "shop.rb": `
class SoldOut < StandardError
  def initialize(item)
    super(translate("sold_out", item: item))
  end

  def translate(key, options)
    I18n.t("shop.#{key}", **options)
  end
end
def sell(item)
  raise "Nothing to sell" unless item ⇒ RuntimeError: Nothing to sell
  raise ArgumentError, "Cannot sell #{item.name}" if item.odd? ⇒ ArgumentError: Cannot sell #{item}
  raise IOError, <<~TEXT if item.lost? ⇒ IOError: The item is lost.\\nLook again.
    The item is lost.
    Look again.
  TEXT
  render json: { error: "Pay first" }, status: :payment_required ⇒ (402): Pay first
  raise SoldOut.new(item) ⇒ SoldOut: The last #{item} is sold
end`,
  });
});

describe("PHP", () => {
  finds("interpolation, sprintf, constants and named constructors", {
    "CartException.php": `<?php
class CartException extends \\RuntimeException {
    const FULL = 'The cart is full';
    public static function unknown(string $sku): self {
        return new self(sprintf('No product "%s" is known', $sku)); ⇒ CartException: No product "{sku}" is known
    }
}`,
    "Cart.php": `<?php
class Cart {
    public function add($item) {
        if ($this->full) throw new CartException(CartException::FULL); ⇒ CartException: The cart is full
        if ($item->old) throw new \\LogicException("Item {$item->name} is " . 'too old'); ⇒ LogicException: Item {name} is too old
        if ($item->hidden) abort(403, 'This is not for you'); ⇒ (403): This is not for you
        throw CartException::unknown($item->code); ⇒ CartException: No product "{code}" is known
    }
}`,
  });
});
