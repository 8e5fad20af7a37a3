//! Names for reflection.

/// Implements `TypePath` from the compiler's name of the type, so that machines and hosts need no derive.
macro_rules! by_type_name {
    ($name:ident<$parameter:ident: $bound:path>) => {
        impl<$parameter: $bound> bevy_reflect::TypePath for $name<$parameter> {
            fn type_path() -> &'static str {
                use bevy_reflect::utility::GenericTypePathCell;
                static CELL: GenericTypePathCell = GenericTypePathCell::new();
                // Scenes store it, so the private module stays out.
                CELL.get_or_insert::<Self, _>(|| {
                    let parameter = $crate::type_path::name_of::<$parameter>();
                    format!("hfsm_bevy::{}<{parameter}>", stringify!($name))
                })
            }

            fn short_type_path() -> &'static str {
                use bevy_reflect::utility::GenericTypePathCell;
                static CELL: GenericTypePathCell = GenericTypePathCell::new();
                CELL.get_or_insert::<Self, _>(|| disqualified::ShortName::of::<Self>().to_string())
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($name))
            }
        }
    };
}

pub(crate) use by_type_name;

/// Without this crate's private modules, or a default parameter that compilers may or may not print.
pub fn name_of<T>() -> String {
    let name = std::any::type_name::<T>().replace("hfsm_bevy::chart::statechart::", "hfsm_bevy::");
    name.replace("hfsm_bevy::Statechart<()>", "hfsm_bevy::Statechart")
}
