const BASKET =
  "cart|basket|bag|trolley|warenkorb|einkaufswagen|panier|carrito|cesta|carrello|carrinho|sacola|" +
  "winkelwagen|winkelmand|mandje|koszyka|košíku|varukorg|kundvagn|kurv|handlevogn|ostoskoriin|kosárba|coș|sepete|корзин|кошик|" +
  "keranjang|giỏ|καλάθι|لسلة|العربة|לסל";
const ADDING =
  "add|in den|in die|zum|ajouter|añadir|agregar|aggiungi|adicionar|toevoegen|in|do|dodaj|přidat|lägg|læg|legg|" +
  "lisää|adaugă|в|до|додати|tambah|masukkan|thêm|στο|أضف|הוסף|הוספה";
const SAYS_ADD = new RegExp(
  [
    `(^|\\s)(${ADDING})\\s(.{0,160}\\s)?\\S{0,8}?(${BASKET})(?!pack|ridge|uette)`,
    "^(\\+ ?)?(add|quick add|buy|buy( it)? now|kaufen|jetzt kaufen|acheter|comprar|acquista|köp|køb|kjøp|kup|купить)$",
    "sepete ekle|^kosárba|カートに(入れる|追加)|かごに|加入(购物车|購物車)|장바구니 ?담기",
  ].join("|"),
  "iu",
);

/** Whether a control's words, with single spaces, offer to add to the cart or to buy. */
export function saysAddToCart(words: string): boolean {
  return SAYS_ADD.test(words);
}
