//! Trees and graphs of many shapes, in linear time.

mod edge_layout;
mod edge_list;
mod regular_tree;
mod tree_shape;

pub use edge_layout::EdgeLayout;
pub use edge_list::{EdgeColumns, EdgeRequest, edges};
pub use regular_tree::RegularTree;
pub use tree_shape::{TreeShape, parents};
