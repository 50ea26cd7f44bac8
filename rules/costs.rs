//! What each built-in rule's work costs, for the lab.

hence::inventory::submit!(hence::lab::Costs::new(include_str!("costs.toml")).built_in());
