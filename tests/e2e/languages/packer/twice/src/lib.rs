use proc_macro::TokenStream;

#[proc_macro]
pub fn twice(input: TokenStream) -> TokenStream {
    format!("2 * ({input})").parse().unwrap()
}
