//! What all the positions of one variant share.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use crate::platform::fingerprint::fingerprint;

/// A variant's name, and whatever its rules look up: a size, line masks, a table of neighbours.
///
/// Keep one in the position. It is copied, compared and hashed as cheaply as a number, and dereferences to the `T`.
///
/// ```
/// use nply::Variant;
///
/// struct Board { top_row: u64 }
///
/// let board = |size: u32| Variant::new(&size.to_string(), || Board { top_row: (1 << size) - 1 });
/// assert_eq!((board(5).name(), board(5).top_row), ("5", 0b11111));
/// assert!(board(5) == board(5) && board(5) != board(6));
/// ```
pub struct Variant<T: 'static>(&'static Shared<T>);

struct Shared<T> {
    rules: T,
    name: String,
    /// Of the name, since an address differs from run to run.
    hash: u64,
}

type Made = &'static (dyn Any + Send + Sync);

static MADE: Mutex<BTreeMap<(TypeId, String), Made>> = Mutex::new(BTreeMap::new());

impl<T: Send + Sync> Variant<T> {
    /// The variant of this name. The first call for a name and a `T` gets it from `make`, and it lasts
    /// until the program ends.
    pub fn new(name: &str, make: impl FnOnce() -> T) -> Variant<T> {
        let id = TypeId::of::<T>();
        // The lock is not held meanwhile, since `make` may ask for another variant.
        let made = find(id, name, None).or_else(|| {
            let shared = Shared { rules: make(), name: name.to_owned(), hash: fingerprint(&name.as_bytes()) };
            find(id, name, Some(Box::new(shared)))
        });
        Variant(made.and_then(|made| made.downcast_ref()).expect("a variant is kept under its own type"))
    }
}

/// The name of the variant that is like `name` on another board, if that starts with its size: `7-swap` or `9x9x5`.
pub fn variant_of_size(name: &str, columns: usize, rows: usize) -> Option<String> {
    fn after_number(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.len() < text.len())
    }
    let rest = after_number(name)?;
    match rest.strip_prefix('x').and_then(after_number) {
        Some(rest) => Some(format!("{columns}x{rows}{rest}")),
        None => (columns == rows).then(|| format!("{columns}{rest}")),
    }
}

/// What is kept under a type and a name. If nothing is, `new` is from now on.
fn find(id: TypeId, name: &str, new: Option<Box<dyn Any + Send + Sync>>) -> Option<Made> {
    let (mut made, key) = (MADE.lock().unwrap_or_else(PoisonError::into_inner), (id, name.to_owned()));
    match new {
        Some(new) => Some(*made.entry(key).or_insert_with(|| Box::leak(new))),
        None => made.get(&key).copied(),
    }
}

impl<T> Variant<T> {
    /// The name, for [`Notation::variant_name`](crate::Notation::variant_name).
    pub fn name(self) -> &'static str {
        &self.0.name
    }
}

impl<T> Deref for Variant<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0.rules
    }
}

// Written out because derives would ask the same of `T`.
impl<T> Clone for Variant<T> {
    #[inline(always)]
    fn clone(&self) -> Variant<T> {
        *self
    }
}

impl<T> Copy for Variant<T> {}

impl<T> PartialEq for Variant<T> {
    #[inline(always)]
    fn eq(&self, other: &Variant<T>) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Variant<T> {}

impl<T> Hash for Variant<T> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl<T> fmt::Debug for Variant<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}
