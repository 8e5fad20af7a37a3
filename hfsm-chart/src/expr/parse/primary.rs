//! Literals, names and calls.

use std::sync::Arc;

use super::{Parsed, Parser, constant, is_variable_name, system_variable};
use crate::expr::lex::{self, Token};
use crate::expr::{Expr, Function};
use crate::{Dialect, Value, limits};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Parsed {
        if !matches!(self.token, Token::Symbol("(" | "[" | "{"))
            && matches!(self.token, Token::Symbol(_) | Token::End)
        {
            return Err(self.unexpected());
        }
        match self.advance()? {
            Token::Number(number) => Ok(constant(number)),
            Token::Text(text) => Ok(constant(text)),
            Token::Word(word) => self.named(word),
            Token::Symbol("[") => self.array(),
            Token::Symbol("{") => self.object(),
            _ => self.closed_by(")"),
        }
    }

    fn array(&mut self) -> Parsed {
        let items = self.list("]", Self::inner)?;
        let values: Option<Value> = items.iter().map(value_of).collect();
        Ok(values.map_or(Expr::Array(items), Expr::Constant))
    }

    fn object(&mut self) -> Parsed {
        let fields = self.list("}", |parser| {
            let name: Arc<str> = match &parser.token {
                Token::Word(word) => (*word).into(),
                Token::Text(text) => text.as_str().into(),
                Token::Number(number) => Value::Number(*number).to_string().into(),
                _ => return Err(parser.unexpected()),
            };
            parser.advance()?;
            parser.expect(":")?;
            Ok((name, parser.inner()?))
        })?;
        if fields.len() > limits::FIELDS {
            return Err(format!("an object has more than {} fields", limits::FIELDS));
        }
        let values: Option<Vec<_>> =
            fields.iter().map(|(name, expr)| Some((name.clone(), value_of(expr)?))).collect();
        Ok(values.map_or(Expr::Object(fields), |values| constant(Value::object(values))))
    }

    fn named(&mut self, word: &str) -> Parsed {
        let is_scxml = self.scope.dialect() == Dialect::Scxml;
        match word {
            "true" | "false" => return Ok(constant(word == "true")),
            "null" => return Ok(constant(Value::Null)),
            "undefined" => return Ok(constant(Value::Undefined)),
            "NaN" => return Ok(constant(f64::NAN)),
            "Infinity" => return Ok(constant(f64::INFINITY)),
            "In" if self.eat("(")? => return self.in_state(),
            _ => {}
        }
        if let Some(variable) = system_variable(word).filter(|_| is_scxml) {
            return Ok(Expr::System(variable));
        }
        if !is_variable_name(word) {
            return Err(format!("unexpected `{word}`"));
        }
        // A synchronous property is declared by its use, so `enemy.near` is one name.
        let is_library = matches!(word, "Math" | "Array") && !self.scope.is_declared(word);
        let mut name = word.to_owned();
        while (is_library || !is_scxml) && self.eat(".")? {
            name.push('.');
            name.push_str(self.word()?);
        }
        if name == "Math.PI" {
            return Ok(constant(std::f64::consts::PI));
        }
        if self.eat("(")? {
            let function = Function::named(&name).ok_or_else(|| format!("no function `{name}`"))?;
            return Ok(Expr::Call(function, self.list(")", Self::inner)?));
        }
        Ok(self.scope.variable(&name, self.is_after_typeof))
    }

    fn in_state(&mut self) -> Parsed {
        // Some editors leave the quotes out.
        let name = match &self.token {
            Token::Text(text) => Some(text.as_str()),
            Token::Word(word) if !self.scope.is_declared(word) => Some(*word),
            _ => None,
        };
        let Some(name) =
            name.filter(|_| matches!(lex::next(self.rest), Ok((Token::Symbol(")"), _))))
        else {
            return Ok(Expr::Call(Function::In, vec![self.closed_by(")")?]));
        };
        let test = self.scope.is_active(name);
        self.advance()?;
        self.expect(")").map(|()| test)
    }
}

fn value_of(expr: &Expr) -> Option<Value> {
    if let Expr::Constant(value) = expr { Some(value.clone()) } else { None }
}
