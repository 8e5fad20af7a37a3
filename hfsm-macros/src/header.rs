use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Generics, Ident, Meta, Path, Result, Token, Visibility};

/// All of a type alias that comes before its `=`.
pub struct Header {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub generics: Generics,
}

impl Header {
    fn lists(&self, attribute: &str) -> impl Iterator<Item = Meta> {
        let named = self.attributes.iter().filter(move |it| it.path().is_ident(attribute));
        let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
        named.filter_map(move |it| it.parse_args_with(parser).ok()).flatten()
    }

    pub fn derives(&self) -> impl Iterator<Item = Path> {
        self.lists("derive").map(|derive| derive.path().clone())
    }

    pub fn has_derive(&self, name: &str) -> bool {
        self.derives().any(|path| path.segments.last().is_some_and(|last| last.ident == name))
    }

    /// Whether it has `#[attribute(option ..)]`.
    pub fn has_option(&self, attribute: &str, option: &str) -> bool {
        self.lists(attribute).any(|meta| meta.path().is_ident(option))
    }
}

impl Parse for Header {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        if input.parse::<Option<Token![type]>>()?.is_none() {
            return Err(input.error("expected a type alias: `type Name = CompositeRoot<A, B>;`"));
        }
        let name = input.parse()?;
        let mut generics: Generics = input.parse()?;
        generics.where_clause = input.parse()?;
        Ok(Self { attributes, visibility, name, generics })
    }
}
