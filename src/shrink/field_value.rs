//! A new value that an edit gives to a field.

use crate::plan::Field;
use crate::values::Column;

/// One value of any field.
#[derive(Clone)]
pub enum FieldValue {
    Number(i128),
    String(String),
}

impl FieldValue {
    pub fn at(field: &Field, column: &Column, index: usize) -> Self {
        if field.is_string() {
            Self::String(column.text(index).into())
        } else {
            Self::Number(column.number(index))
        }
    }

    pub fn push_onto(&self, column: &mut Column) {
        match self {
            Self::Number(number) => column.push(*number),
            Self::String(text) => column.push_string(text.as_bytes()),
        }
    }
}
