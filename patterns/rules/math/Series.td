// The coefficients of the math expansions, highest first, by the width of the float.
// Written by utils/math_series.py; change that, not this.
#ifndef SPIRULE_RULES_MATH_SERIES
#define SPIRULE_RULES_MATH_SERIES
include "prelude/Language.td"

// expm1(x) / x in x, from -0.5 to 0.5.
def ExpM1Series : Fn<[Int], ListOf<Float>>;
def ExpM1Series32 : Rule<(ExpM1Series 32), [(List
  (Real "0.000199621762"), (Real "0.00139977736"), (Real "0.00833318196"),
  (Real "0.0416653045"), (Real "0.166666672"), (Real "0.50000006"), (Real "1"))]>;
def ExpM1Series64 : Rule<(ExpM1Series 64), [(List
  (Real "2.0962955815976076e-09"), (Real "2.517282043357941e-08"),
  (Real "2.7557076636642725e-07"), (Real "2.7556979476271894e-06"),
  (Real "2.4801587616145414e-05"), (Real "0.00019841270281832442"),
  (Real "0.001388888888870455"), (Real "0.008333333333075146"), (Real "0.04166666666666706"),
  (Real "0.1666666666666722"), (Real "0.5"), (Real "1.0"))]>;

// sinh(x) / x in x^2, from 0 to 1.
def SinhSeries : Fn<[Int], ListOf<Float>>;
def SinhSeries32 : Rule<(SinhSeries 32), [(List
  (Real "2.81901885e-06"), (Real "0.000198357142"), (Real "0.00833335333"),
  (Real "0.166666657"), (Real "1"))]>;
def SinhSeries64 : Rule<(SinhSeries 64), [(List
  (Real "7.760406418336239e-13"), (Real "1.6057199454179518e-10"),
  (Real "2.5052124008953335e-08"), (Real "2.7557319150704892e-06"),
  (Real "0.00019841269841456446"), (Real "0.0083333333333331"), (Real "0.16666666666666669"),
  (Real "1.0"))]>;

// atanh(x) / x in x^2, from 0 to 0.112.
def AtanhSeries : Fn<[Int], ListOf<Float>>;
def AtanhSeries32 : Rule<(AtanhSeries 32), [(List
  (Real "0.141067237"), (Real "0.13977164"), (Real "0.200126201"), (Real "0.333331555"),
  (Real "1"))]>;
def AtanhSeries64 : Rule<(AtanhSeries 64), [(List
  (Real "0.08563624247076018"), (Real "0.0414027179371989"), (Real "0.06060013143146985"),
  (Real "0.06649577164644108"), (Real "0.07693352453154843"), (Real "0.09090868330271705"),
  (Real "0.1111111209840221"), (Real "0.1428571427180498"), (Real "0.20000000000100265"),
  (Real "0.33333333333333054"), (Real "1.0"))]>;

// atan(x) / x in x^2, from 0 to 1.
def AtanSeries : Fn<[Int], ListOf<Float>>;
def AtanSeries32 : Rule<(AtanSeries 32), [(List
  (Real "-0.00170117011"), (Real "0.0104876496"), (Real "-0.0303518642"), (Real "0.057089556"),
  (Real "-0.0834972486"), (Real "0.109323412"), (Real "-0.142600164"), (Real "0.199980751"),
  (Real "-0.333332777"), (Real "1"))]>;
def AtanSeries64 : Rule<(AtanSeries 64), [(List
  (Real "1.2631178430477424e-05"), (Real "-0.0001461708816362501"),
  (Real "0.0008033604181626026"), (Real "-0.002804765553170131"), (Real "0.007038646202989812"),
  (Real "-0.013674139288399478"), (Real "0.021740213830758134"), (Real "-0.02970071773623423"),
  (Real "0.03651081352721035"), (Real "-0.042125723963855326"), (Real "0.04719723992321112"),
  (Real "-0.052527255573225747"), (Real "0.05880342002401543"), (Real "-0.06666371187721098"),
  (Real "0.0769227555520563"), (Real "-0.09090906605656898"), (Real "0.11111110982087126"),
  (Real "-0.14285714281592693"), (Real "0.19999999999929946"), (Real "-0.3333333333333286"),
  (Real "1.0"))]>;

// sin(x) / x in x^2, from 0 to 0.63.
def SinSeries : Fn<[Int], ListOf<Float>>;
def SinSeries32 : Rule<(SinSeries 32), [(List
  (Real "-0.000194967695"), (Real "0.00833198056"), (Real "-0.166666493"), (Real "1"))]>;
def SinSeries64 : Rule<(SinSeries 64), [(List
  (Real "1.5891251245491423e-10"), (Real "-2.5050657216534888e-08"),
  (Real "2.7557312995351693e-06"), (Real "-0.00019841269827541543"),
  (Real "0.008333333333318923"), (Real "-0.1666666666666661"), (Real "1.0"))]>;

// cos(x) in x^2, from 0 to 0.63.
def CosSeries : Fn<[Int], ListOf<Float>>;
def CosSeries32 : Rule<(CosSeries 32), [(List
  (Real "2.4370911e-05"), (Real "-0.00138865202"), (Real "0.041666612"), (Real "-0.5"),
  (Real "1"))]>;
def CosSeries64 : Rule<(CosSeries 64), [(List
  (Real "-1.1350889904231804e-11"), (Real "2.0875531933412383e-09"),
  (Real "-2.755731269858301e-07"), (Real "2.480158728232548e-05"),
  (Real "-0.001388888888885801"), (Real "0.04166666666666642"), (Real "-0.5"), (Real "1.0"))]>;

// erf(x) / x in x^2, from 0 to 1.
def ErfSeries : Fn<[Int], ListOf<Float>>;
def ErfSeries32 : Rule<(ErfSeries 32), [(List
  (Real "7.87587487e-05"), (Real "-0.00080168643"), (Real "0.00518908724"),
  (Real "-0.0268542115"), (Real "0.112835944"), (Real "-0.37612626"), (Real "1.12837911"))]>;
def ErfSeries64 : Rule<(ErfSeries 64), [(List
  (Real "-7.795898827002142e-10"), (Real "1.3720064546777686e-08"),
  (Real "-1.6208483801871705e-07"), (Real "1.6447424703317362e-06"),
  (Real "-1.492473690741966e-05"), (Real "0.00012055294904839707"),
  (Real "-0.0008548325975389692"), (Real "0.0052239776071164225"),
  (Real "-0.02686617064323777"), (Real "0.11283791670945006"), (Real "-0.37612638903183543"),
  (Real "1.1283791670955126"))]>;

// log2(erfc(x)) / x in x, from 0 to 4.
def RoughErfcSeries : Fn<[Int], ListOf<Float>>;
def RoughErfcSeries16 : Rule<(RoughErfcSeries 16), [(List
  (Real "0.000239322442"), (Real "-0.00408925815"), (Real "0.0314597264"),
  (Real "-0.149921894"), (Real "-0.918161869"), (Real "-1.62792003"))]>;

// (1 + 2x) exp(x^2) erfc(x) in (x - 3.75) / (x + 3.75), from -1 to 0.764.
def ErfcSeries : Fn<[Int], ListOf<Float>>;
def ErfcSeries32 : Rule<(ErfcSeries 32), [(List
  (Real "-0.000255319872"), (Real "0.000364518084"), (Real "0.00173304731"),
  (Real "-0.00978838652"), (Real "0.028370427"), (Real "-0.0586819313"), (Real "0.0923025385"),
  (Real "-0.108805262"), (Real "0.0822769403"), (Real "0.0035854599"), (Real "-0.14024061"),
  (Real "1.23751259"))]>;
def ErfcSeries64 : Rule<(ErfcSeries 64), [(List
  (Real "-2.41286595084561e-09"), (Real "-8.842358750570446e-10"),
  (Real "3.285093180075184e-08"), (Real "1.601179211295629e-08"),
  (Real "-2.526055655541154e-07"), (Real "-4.8174610090172296e-08"),
  (Real "1.7481044230236732e-06"), (Real "-9.801578827891027e-07"),
  (Real "-1.1442979968189309e-05"), (Real "2.238725714541908e-05"),
  (Real "5.164890875709741e-05"), (Real "-0.0002901549650236325"),
  (Real "0.00029371366754001727"), (Real "0.001755626017185002"), (Real "-0.00974657955362559"),
  (Real "0.02836227740044508"), (Real "-0.058693398590291886"), (Real "0.09230432116153245"),
  (Real "-0.10880393014171316"), (Real "0.08227673849011198"), (Real "0.0035854154854637935"),
  (Real "-0.1402405985855467"), (Real "1.2375126308378275"))]>;

// ln(2) as a sum whose first term times any exponent is exact.
def Ln2Terms : Fn<[Int], ListOf<Float>>;
def Ln2Terms32 : Rule<(Ln2Terms 32), [(List
  (Real "0.693145752"), (Real "1.42860677e-06"))]>;
def Ln2Terms64 : Rule<(Ln2Terms 64), [(List
  (Real "0.6931471805592082"), (Real "7.371002565167799e-13"))]>;

// pi / 2 as a sum whose first terms times a count of 12 or 20 bits are exact.
def HalfPiTerms : Fn<[Int], ListOf<Float>>;
def HalfPiTerms32 : Rule<(HalfPiTerms 32), [(List
  (Real "1.5703125"), (Real "0.000483751297"), (Real "7.54953362e-08"), (Real "2.56334407e-12"))]>;
def HalfPiTerms64 : Rule<(HalfPiTerms 64), [(List
  (Real "1.5707963267341256"), (Real "6.077100506303966e-11"), (Real "2.0222662487111665e-21"),
  (Real "8.4784276603689e-32"))]>;

// The words of 1 / (2 pi), highest first, after one zero fewer than the width.
def TurnBits : Fn<[Int], ListOf<Int>>;
def TurnBits32 : Rule<(TurnBits 32), [(List
  0x00000000, 0x517CC1B7, 0x27220A94, 0xFE13ABE8, 0xFA9A6EE0, 0x6DB14ACC, 0x9E21C820)]>;
def TurnBits64 : Rule<(TurnBits 64), [(List
  0x00000000, 0x00000000, 0x517CC1B7, 0x27220A94, 0xFE13ABE8, 0xFA9A6EE0, 0x6DB14ACC,
  0x9E21C820, 0xFF28B1D5, 0xEF5DE2B0, 0xDB92371D, 0x2126E970, 0x03249775, 0x04E8C90E,
  0x7F0EF58E, 0x5894D39F, 0x74411AFA, 0x975DA242, 0x74CE3813, 0x5A2FBF20, 0x9CC8EB1C,
  0xC1A99CFA, 0x4E422FC5, 0xDEFC941D, 0x8FFC4BFF, 0xEF02CC07, 0xF79788C5, 0xAD05368F,
  0xB69B3F67, 0x93E584DB, 0xA7A31FB3, 0x4F2FF516, 0xBA93DD63, 0xF5F2F8BD, 0x9E839CFB,
  0xC5294975, 0x35FDAFD8, 0x8FC6AE84)]>;

#endif
