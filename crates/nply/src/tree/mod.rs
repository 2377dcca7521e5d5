//! Counting, building and inspecting game trees.
