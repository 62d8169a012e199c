/**
 * Each currency: its code, the countries that use it and (after `:`) the languages that
 * suggest it, then its signs. A sign after `~` is also an
 * ordinary word or letter ("6 Ft", "R 5"), so it is money only in its own country.
 */
const TABLE = `USD us,ec,pr $ US$ U$S USD$
EUR de,fr,it,es,pt,nl,be,at,ie,fi,gr,ee,lv,lt,sk,si,hr,lu,mt,cy,eu,:de € ~Euro ~euro ~euros ~eur ~Eur
GBP uk,gb £
CAD ca $ C$ CA$ CAD$ CDN$ Can$
AUD au $ A$ AU$ AUD$
NZD nz $ NZ$
SGD sg $ S$ SG$
HKD hk $ HK$
TWD tw $ NT$ 元 ~NT
MXN mx $ MX$ Mex$
ARS ar $ AR$
CLP cl $
COP co $
UYU uy $ $U
BRL br R$
PEN pe ~S/ ~S/.
JPY jp,:ja ¥ ￥ 円
CNY cn,:zh ¥ ￥ 元
KRW kr,:ko ₩ ￦ 원
INR in ₹ Rs Rs.
PKR pk Rs Rs. ₨
LKR lk Rs Rs.
NPR np Rs Rs.
BDT bd ৳ ~Tk
IDR id,:id Rp Rp.
MYR my ~RM
THB th,:th ฿ บาท
VND vn,:vi ₫ đ VNĐ
PHP ph ₱
CHF ch,li ~Fr. ~SFr.
SEK se,:sv kr kr. ~Kr ~:-
NOK no,:nb,:no kr kr. ~Kr ~,-
DKK dk,:da kr kr. ~Kr ~Kr. ~,-
ISK is kr kr.
PLN pl,:pl zł ~zl
CZK cz,:cs Kč ~,-
HUF hu,:hu ~Ft
RON ro,:ro lei Lei LEI
BGN bg лв лв.
RSD rs ~din ~din. ~дин
HRK - kn Kn
RUB ru,:ru ₽ руб руб. ~р. ~р ~Р
BYN by руб руб. ~р.
UAH ua,:uk ₴ грн грн.
KZT kz ₸ тг тг. тенге
GEL ge ₾
AZN az ₼
TRY tr,:tr ₺ ~TL
ILS il,:he ₪ ש"ח ש״ח
SAR sa ر.س ر.س. ريال ~SR
AED ae د.إ درهم ~Dhs
QAR qa ر.ق ~QR
KWD kw د.ك KD
BHD bh ~BD
OMR om ر.ع
JOD jo ~JD
EGP eg ج.م جنيه E£
MAD ma ~DH ~Dhs
TND tn ~DT
ZAR za ~R
NGN ng ₦
KES ke KSh Ksh
GHS gh ₵ GH₵`;

export interface Currency {
  code: string;
  countries: string[];
  signs: string[];
  localSigns: string[];
}

export const CURRENCIES: Currency[] = TABLE.split("\n").map((line) => {
  const [code = "", countries = "", ...signs] = line.split(" ");
  return {
    code,
    countries: countries.split(","),
    signs: [code, ...signs.filter((sign) => sign[0] !== "~")],
    localSigns: signs.filter((sign) => sign[0] === "~").map((sign) => sign.slice(1)),
  };
});
