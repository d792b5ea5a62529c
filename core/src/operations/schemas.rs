//! What an operation takes and gives, as the OpenAPI document and the command's flags need it.

use utoipa::ToSchema;
use utoipa::openapi::{Ref, RefOr, Schema};

/// Schemas, each with the name by which others refer to it.
pub type Components = Vec<(String, RefOr<Schema>)>;

/// A type's schema, with every schema that it refers to.
#[non_exhaustive]
pub struct Schemas {
    /// The type's own name among the components.
    pub name: String,
    /// The type's schema first, and then the others.
    pub components: Components,
}

impl Schemas {
    /// The schemas of `T`.
    pub fn of<T: ToSchema>() -> Self {
        Self::named::<T>(T::name().into_owned())
    }

    pub(super) fn named<T: ToSchema>(name: String) -> Self {
        let mut components = vec![(name.clone(), T::schema())];
        T::schemas(&mut components);
        Self { name, components }
    }

    /// A reference to the type's schema.
    pub fn reference(&self) -> Ref {
        Ref::from_schema_name(&self.name)
    }

    /// The schema of one of the type's fields.
    pub fn field(&self, name: &str) -> Option<&RefOr<Schema>> {
        match &self.components[0].1 {
            RefOr::T(Schema::Object(object)) => object.properties.get(name),
            _ => None,
        }
    }
}
