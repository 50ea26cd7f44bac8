//! Chains of strong and weak links, colouring, and almost locked sets.
