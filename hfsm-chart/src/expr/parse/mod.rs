mod primary;

use std::mem;

use super::lex::{self, Token};
use super::{Binary, EVENT_FIELDS, Expr, Function, System, Unary};
use crate::{Dialect, Value, limits};

/// What the names in an expression mean.
pub(crate) trait Scope {
    fn dialect(&self) -> Dialect;
    /// A property, or [`Expr::Undeclared`].
    fn variable(&mut self, name: &str, may_be_undeclared: bool) -> Expr;
    fn is_declared(&self, name: &str) -> bool;
    /// The test `In(name)`.
    fn is_active(&mut self, name: &str) -> Expr;
}

type Parsed<T = Expr> = Result<T, String>;

const RESERVED: &str = "and break case catch class const continue default delete do else false \
    finally for function if in instanceof new not null or return switch this throw true try typeof \
    undefined var void while with";

fn system_variable(name: &str) -> Option<System> {
    match name {
        "_event" => Some(System::Event),
        "_sessionid" => Some(System::SessionId),
        "_name" => Some(System::Name),
        "_ioprocessors" => Some(System::IoProcessors),
        _ => None,
    }
}

pub(crate) fn is_variable_name(name: &str) -> bool {
    matches!(lex::next(name), Ok((Token::Word(word), "")) if word == name)
        && system_variable(name).is_none()
        && !RESERVED.split(' ').any(|word| word == name)
}

pub(crate) fn parse(text: &str, scope: &mut dyn Scope) -> Parsed {
    let (token, rest) = lex::next(text)?;
    let mut parser = Parser { token, rest, scope, depth: 0, is_after_typeof: false };
    let expr = parser.expression()?;
    parser.eat(";")?;
    if parser.token == Token::End { Ok(expr) } else { Err(parser.unexpected()) }
}

/// Reads JSON, or any other expression that only spells out a value.
pub(crate) fn parse_literal(text: &str) -> Option<Value> {
    struct NoNames;
    impl Scope for NoNames {
        fn dialect(&self) -> Dialect {
            Dialect::Scxml
        }
        fn variable(&mut self, name: &str, _: bool) -> Expr {
            Expr::Undeclared(name.into())
        }
        fn is_declared(&self, _: &str) -> bool {
            false
        }
        fn is_active(&mut self, name: &str) -> Expr {
            Expr::Undeclared(name.into())
        }
    }
    if let Ok(Expr::Constant(value)) = parse(text, &mut NoNames) { Some(value) } else { None }
}

/// Binary operators, loosest first. `||` and `&&` are looser still.
const LEVELS: [&[(&str, Binary)]; 4] = [
    &[
        ("==", Binary::Equal),
        ("!=", Binary::NotEqual),
        ("===", Binary::Same),
        ("!==", Binary::NotSame),
    ],
    &[
        ("<", Binary::Less),
        ("<=", Binary::LessOrEqual),
        (">", Binary::Greater),
        (">=", Binary::GreaterOrEqual),
        ("in", Binary::In),
    ],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)],
];

struct Parser<'a> {
    token: Token<'a>,
    rest: &'a str,
    scope: &'a mut dyn Scope,
    depth: usize,
    is_after_typeof: bool,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Parsed<Token<'a>> {
        let (token, rest) = lex::next(self.rest)?;
        self.rest = rest;
        Ok(mem::replace(&mut self.token, token))
    }

    fn sees(&self, spelling: &str) -> bool {
        matches!(self.token, Token::Symbol(text) | Token::Word(text) if text == spelling)
    }

    fn eat(&mut self, spelling: &str) -> Parsed<bool> {
        if self.sees(spelling) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling)? {
            return Ok(());
        }
        Err(format!("{}; expected `{spelling}`", self.unexpected()))
    }

    fn word(&mut self) -> Parsed<&'a str> {
        let Token::Word(word) = self.token else { return Err(self.unexpected()) };
        self.advance().map(|_| word)
    }

    fn unexpected(&self) -> String {
        match &self.token {
            Token::End => "unexpected end".to_owned(),
            Token::Number(number) => format!("unexpected `{number}`"),
            Token::Text(_) => "unexpected text in quotes".to_owned(),
            Token::Word(text) | Token::Symbol(text) => format!("unexpected `{text}`"),
        }
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(format!("it nests more than {} deep", limits::EXPRESSION_DEPTH));
        }
        Ok(())
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        self.deepen()?;
        let expr = parse(self)?;
        self.depth -= 1;
        Ok(expr)
    }

    fn expression(&mut self) -> Parsed {
        let condition = self.joined(["||", "or"], Expr::Any, |parser| {
            parser.joined(["&&", "and"], Expr::All, |parser| parser.binary(0))
        })?;
        if !self.eat("?")? {
            return Ok(condition);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(Expr::Conditional(Box::new([condition, then, self.nested(Self::expression)?])))
    }

    fn joined(
        &mut self,
        [symbol, word]: [&str; 2],
        join: fn(Vec<Expr>) -> Expr,
        term: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut terms = vec![term(self)?];
        while self.eat(symbol)? || self.eat(word)? {
            terms.push(term(self)?);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { join(terms) })
    }

    /// Reads operators of `loosest` and the tighter levels.
    fn binary(&mut self, loosest: usize) -> Parsed {
        let depth = self.depth;
        let mut left = self.unary()?;
        loop {
            let found = (loosest..LEVELS.len()).find_map(|level| {
                LEVELS[level].iter().find(|row| self.sees(row.0)).map(|row| (level, row.1))
            });
            if let Some((level, operator)) = found {
                self.advance()?;
                self.deepen()?;
                left = Expr::Binary(operator, Box::new([left, self.binary(level + 1)?]));
            } else if loosest <= 1 && self.eat("instanceof")? {
                self.expect("Array")?;
                self.deepen()?;
                left = Expr::Call(Function::IsArray, vec![left]);
            } else {
                self.depth = depth;
                return Ok(left);
            }
        }
    }

    fn unary(&mut self) -> Parsed {
        let operator = match self.token {
            Token::Symbol("!") | Token::Word("not") => Unary::Not,
            Token::Symbol("-") => Unary::Negate,
            Token::Symbol("+") => Unary::Plus,
            Token::Word("typeof") => Unary::TypeOf,
            Token::Symbol(symbol @ ("++" | "--")) => {
                self.advance()?;
                let location = self.nested(Self::unary)?;
                return self.increment(location, symbol, false);
            }
            _ => return self.postfix(),
        };
        self.advance()?;
        self.is_after_typeof = matches!(operator, Unary::TypeOf);
        Ok(match (operator, self.nested(Self::unary)?) {
            (Unary::Negate, Expr::Constant(Value::Number(number))) => constant(-number),
            (_, operand) => Expr::Unary(operator, Box::new(operand)),
        })
    }

    fn increment(&self, location: Expr, symbol: &str, gives_old: bool) -> Parsed {
        if self.scope.dialect() == Dialect::Synchronous || !location.is_location() {
            return Err(format!("`{symbol}` has nothing that it may change"));
        }
        let by = if symbol == "++" { 1.0 } else { -1.0 };
        Ok(Expr::Increment { location: Box::new(location), by, gives_old })
    }

    fn postfix(&mut self) -> Parsed {
        let depth = self.depth;
        let mut expr = self.primary()?;
        self.is_after_typeof = false;
        while let Token::Symbol(symbol @ ("." | "[" | "++" | "--")) = self.token {
            self.advance()?;
            self.deepen()?;
            expr = match symbol {
                "." => self.after_dot(expr)?,
                "[" => member(expr, self.closed_by("]")?),
                _ => self.increment(expr, symbol, true)?,
            };
        }
        self.depth = depth;
        Ok(expr)
    }

    fn after_dot(&mut self, object: Expr) -> Parsed {
        let name = self.word()?;
        if !self.eat("(")? {
            return Ok(member(object, constant(name)));
        }
        let method = Function::method(name).ok_or_else(|| format!("no method `{name}`"))?;
        let mut arguments = self.list(")", Self::inner)?;
        arguments.insert(0, object);
        Ok(Expr::Call(method, arguments))
    }

    fn inner(&mut self) -> Parsed {
        self.nested(Self::expression)
    }

    fn closed_by(&mut self, close: &str) -> Parsed {
        let expr = self.inner()?;
        self.expect(close).map(|()| expr)
    }

    fn list<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(item(self)?);
            if !self.eat(",")? {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }
}

fn constant(value: impl Into<Value>) -> Expr {
    Expr::Constant(value.into())
}

fn member(object: Expr, key: Expr) -> Expr {
    if let (Expr::System(System::Event), Expr::Constant(Value::String(name))) = (&object, &key)
        && let Some((_, field)) = EVENT_FIELDS.iter().find(|field| *field.0 == **name)
    {
        return Expr::EventField(*field);
    }
    Expr::Member(Box::new([object, key]))
}
