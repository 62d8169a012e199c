/** Shops are careless with accents, so words are compared without them. */
const plain = (text: string) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");

const BASKET =
  "cart|basket|bag|trolley|warenkorb|einkaufswagen|panier|carri|carrello|cesta|sacola|winkel|mandje|kos|cos|" +
  "korg|kurv|vagn|vogn|korv|korii|корзин|кошик|keranjang|giỏ|καλάθι|سلة|عربة|حقيبة|סל|עגלה";
const ADD =
  "add|ajouter|añadir|agregar|aggiungi|adicionar|toevoegen|dodaj|přidat|vložit|lägg|læg|legg|lisä|adaugă|" +
  "добавить|додати|tambah|thêm|προσθήκη|أضف|اضف|הוסף|הוספה";
// Each is anchored at the start, or "3 items in cart" would add to it.
const SAYS_ADD = new RegExp(
  plain(
    [
      `^[+ ]*(${ADD})\\S{0,2} (.* )?\\S{0,6}?(${BASKET})(?!pack|ridge|uette|t|m)`,
      `^(in den|in die|in|do|в|у|до) (${BASKET})\\S{0,6}$`,
      "^[+ ]*(add|quick add|buy( it)?( now)?|(jetzt )?kaufen|acheter|comprar|acquista|köp|køb|kjøp|kup|купить)$",
      "^sepete ekle|^kosárba|カートに(入れる|追加)|かごに|加入(购物车|購物車)|장바구니 ?담기",
    ].join("|"),
  ),
  "iu",
);

/** Whether a control's words, with single spaces, offer to add to the cart or to buy. */
export function saysAddToCart(words: string): boolean {
  return SAYS_ADD.test(plain(words));
}
