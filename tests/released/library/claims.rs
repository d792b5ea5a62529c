//! Claims about a type, each of which compiles only if it is true.

/// The type implements these traits, and every auto trait.
macro_rules! implements {
    ($type:ty: $($trait:path),* $(,)?) => {
        implements_but_may_not_unwind! {
            $type: std::panic::UnwindSafe, std::panic::RefUnwindSafe, $($trait),*
        }
    };
}

/// The same, for a type that was released without being safe to use after a panic.
macro_rules! implements_but_may_not_unwind {
    ($type:ty: $($trait:path),* $(,)?) => {
        const _: () = {
            const fn check<T: Send + Sync + Unpin $(+ $trait)*>() {}
            check::<$type>()
        };
    };
}

/// The struct has public fields of exactly these types, and may have others.
macro_rules! has_fields {
    ($type:ident { $($field:ident: $field_type:ty),* $(,)? }) => {
        const _: fn(&mut $type) = |value| {
            $(let _: *mut $field_type = &raw mut value.$field;)*
        };
    };
}

/// The struct has these fields and no others, so a user can write it as a literal.
macro_rules! has_only_fields {
    ($type:ident { $($field:ident: $field_type:ty),* $(,)? }) => {
        has_fields! { $type { $($field: $field_type),* } }
        const _: fn($($field_type),*) -> $type = |$($field),*| $type { $($field),* };
    };
}

/// The enum has these variants, and may have others.
macro_rules! has_variants {
    ($type:ident { $($variant:ident $(($($part:ty),*))?),* $(,)? }) => {
        $(has_variants! { @one $type $variant $(($($part),*))? })*
    };
    (@one $type:ident $variant:ident) => {
        const _: $type = $type::$variant;
    };
    (@one $type:ident $variant:ident ($($part:ty),*)) => {
        const _: fn($($part),*) -> $type = $type::$variant;
    };
}

/// The enum has these variants and no others, so a user can match it without a wildcard.
macro_rules! has_only_variants {
    ($type:ident { $($variant:ident $(($($part:ty),*))?),* $(,)? }) => {
        has_variants! { $type { $($variant $(($($part),*))?),* } }
        const _: fn(&$type) = |value| match value {
            $($type::$variant { .. } => {})*
        };
    };
}
