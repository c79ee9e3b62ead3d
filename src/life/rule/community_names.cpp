// The names that the Life community gives to rules, as Chris Rowett's LifeViewer knows them: see
// NOTICE. Those that well_known.cpp describes are left out.
//
// It is one text, because the loader would have to relocate an array of pointers at every start.

#include "rule/names.h"

namespace gladder::life {

std::string_view community_names_table() {
  return R"names(
104life	B34ky5cy/S23-a4ity6c7
15Life	B34r/S23-q4et
1d110	MAPLy0PDw
22da	B2/S2-mH
22k	B2-k/S2-k
2CellSlug	MAPBTDe/yAA9/8AAP//AAD//yAA/78AAP//AID//wAA//8AAP//AAD/2wAA//8AgP//AAD//4AA//+AAH//AAD//w
2diagonal	B2n3/S23
2x2 2	B3678/S1258
2xpand2	B3/S123eik4ce
3-4 Life	B34/S34
38life	B35y/S2-n35k6ci
3x3	B35cky68/S0245-c6n
4diagonal	B34c/S23
4life	B34jy/S23
4life2	B34j/S23
57life	B34tyz5cy/S23-a4it5ej
9:43 at Knight	237/34578/4
acnelife	B34/S2eik3
aLife	B3/S234iw
AllShips	MAPAAD//w
alternlife	B13/S012345678|B/S15
Arcane Circuitry	B2ci3aikr/S1e2-a3i
Arrow	B3-jkn4a/S1e2-a3ijnry4n
Artillery	B3-y7/S2-i3-c4kqt
Assimilation	B345/S4567
Atomic	B2ei3i/S1c2-n3jr4an5i6c
ATPP	B3-ckq4z/S2-c3-a4iq5k6k
B - ibis	B2n34cyz6n8/S2-n3-a4cq68
Bacteria	B34/S456
Balloons	R2,C2,M1,S7..10,B7..11,NM
Banners	2367/3457/5
BBM	M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15
Beaecsizae	B34ce/S12-a3
BelZhab	23/23/8
BelZhab Sediment	145678/23/8
Ben's rule	B2-ak3einqy4e/S1c2ak3inqy4e
Best Friends	B2ce3aiy/S12aei3r
Bgunlife	B34eny5e/S23-a4iy5e6c
Bigship	B2ei3einqy4ny5ajkr/S23ajkr4jnry5inqy
Billiard	B36-e/S12345
BLAHTWOCELLGUN	MAPAMB/vwAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//wAA//8AAP//AAD//w
Blasts	B2e3airy4kt5jr6c8/S02ace3eiknr4-aj5-cei6-a78
BlinkBlink	B35ky/S234y
Blinkers	B345/S2
blockandglider	B3/S234cw7c
Blocks for Days	B2-ae3-cij4a5aj6e7e8/S01e2ai3ar4ar5air6ae7c8
Blockship	B3-cer4ceqwz5acek6in78/S2-in3-eq4eqwyz5eikn678
Bloomerang	234/34678/24
BoatLife	B3-knqy/S2-n3-ey4akwy5aik6kn
boatLife	B3ainqy4aeq5ejn8/S2-in3-aek4aciq5ae6-c7c8
Bombers	345/24/25
Border	R1,C2,S10-16,B1-8,NW010101010901010101
Bosco Analogue	R5,C2,M1,S34..53,B31..42,NM
BounceGas	M0,8,4,3,2,5,9,14,1,6,10,13,12,11,7,15
BounceGasII	M0,8,4,12,2,10,9,7,1,6,5,11,3,13,14,15
bpuff	B3/S23-cky4k7e8
Brain 5	/2/5
Brain 6	6/246/3
Breps	B34cqy5c/S23-y4y
Breps-2	B3aeijn4n8/S234iqz
Bricks	B2ak5c/S2cn3inqy4aikqtwz5inqy
Brownian motion	W54
Bubbles	B3ai4-a/S23
Bugs R10	R10,C2,M1,S124..211,B124..164,NM
Bugs R10 variant	R10,C2,M1,S124..211,B124..166,NM
Bugs R100 variant	R100,C2,M1,S11303..19361,B11100..14996,NM
Bugs R12	R12,C2,M1,S175..300,B175..232,NM
Bugs R13	R13,C2,M1,S205..349,B205..271,NM
Bugs R14	R14,C2,M1,S236..403,B236..313,NM
Bugs R15	R15,C2,M1,S269..461,B270..357,NM
Bugs R3	R3,C2,M1,S14..23,B14..18,NM
Bugs R4	R4,C2,M1,S23..39,B23..30,NM
Bugs R6	R6,C2,M1,S47..81,B47..63,NM
Bugs R6 variant	R6,C2,M1,S47..81,B47..71,NM
Bugs R7	R7,C2,M1,S63..108,B63..84,NM
Bugs R9	R9,C2,M1,S101..173,B101..134,NM
Bugsmovie	R10,C2,M1,S123..212,B123..170,NM
Burst	0235678/3468/9
BurstII	235678/3468/9
Bustle	R1,C4,S2,4-5,7,B3,NW212101212
Butterfly	B2i34e6i7c/S2-i36n
butterflyb7	B2i34e6i7/S2-i36n
Buzz	B2i35-n/S2-ci36k8
CapLife	B36c/S23
Career	R1,C2,S2-3,B3,NW121101111
CarrierLife	B2e3aceik/S23
Castles	B3678/S135678
Cataverters	B3-cen/S234eijkrw5cry6ik
cb2	B2ae4i/S1e2in
cetlife	B34cet/S234jkwyz
Cheerios	B35678/S34567
Chenille	05678/24567/6
Christmas Life	B1/S012345678
Circuit Genesis	2345/1234/8
Cloud54	R1,C2,S2-3,9-10,19,27,B3,10,27,NW010109010009010909
Cloud75	R1,C2,S2-4,10-11,13,18,21-22,27,29-31,36-40,B3,10,27,NW010109010009010909
Clouds	B2e3aceij/S23-a4
Cloudsdale	B2kn3-ekqr4i5eq6n8/S23-aeny4cikqr5ek6ace7c
cloverleafsim	MAPAAD//zAwPz8AAP//MDA/PwAA//8AAP//AAD//wAA//8AAD8/AAD//wAAPz8AAP//wMD//wAA///AwP//AAD//w
Coagulations	B378/S235678
Coexistence	R4,C0,S9,14,16-17,21,23-24,30-31,37-38,44-45,51-52,58-59,B3,10,17,21,24,31,38,45,52,59,NW100010001000000000000000000000777000100707001000777000000000000000000000100010001
comb395	B3/S1237|B2/S
comb625	B3/S348|B2/S356
CommonRepl	B3/S23-ac4eiy6
Conquerors and Colonizers	B2ace3acei4ace5acei6ace/S
Constellations	/23/3
Conway's Game of Life	B3/S23
Conway++	B3/S234c
Conway+-1	B3/S23-inqy4aikqtwz
Conway+-2	B3/S2-ak34aikqtwz5inqy
Conway--	B3/S2-ei3
Cooties	23/2/8
Corrosion of Conformity	B3/S124
crawl	B37e/S2-i34y8
Creperie	B2ikn3aijn/S23-ckqy
Critters	M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0
CrossLife	B3/S234et
CrossPorpoises	R1,C2,S2-3,6-10,12-13,B5,NW141404140
Crylife	B2n3-cry4kn6i7c/S23-a4i6c
Cyclish	R1,C7,S2,B1-3,NW010101010
Cyclones	R1,C5,S2,4-5,B2-5,NW110101011
Dance	B34/S35
Day and Night	B3678/S34678
DenseLife	B3-q4y/S234z
Diamoeral	B2n3ai4a78/S35678
Diamonds	B2en3ij4a5e7e8/S1c2cek3-a4aiqw5aky
Diamonds and Spaceships	34578/257/16
DirtyLife	B3-cky5aq6ci7c/S23-ck4n6k7e
DLife	B3-n/S23
dolife	B2-ak3acei4ceqz5y/S234ce5ceky78
dolife2	B2-a3acei4ceqz5y/S234ce5ceky78
Dominoplex	B2cen3ek4ejkwz5-ein6an7e8/S12an3-eijq4enrty5e6k
Dotlesslife	B3/S23|B/S12345678
DotLife	B3/S023
Dragon	R1,C2,S1-2,7-8,12,15,18,20,B7,11-13,20,NW515101515
DrighLife	B367/S23
Dry15Life	B34r7/S23-q4et
DryFlock	B37/S12
DryGoats	B2in37/S123a
DryLife without Death	B37/S012345678
Dustclouds01	B2ce3-ai/S01
Dustclouds03	B2ce3-ai/S03
EasyHighLife	B36-i/S23
Eatsplosion	B2n3-ekqy4c5e/S2-cn3-eky4aij5e
Eatsplosion IV	B2n3-q4aqz6n8/S2-in3-q4iz7c8
Ebb&Flow	012478/36/18
Ebb&Flow II	012468/37/18
EightFlock	B3/S128
EightGoats	B2in3/S123a8
EightLife	B3/S238
Einstein	B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8
Electrified Maze	B45/S12345
ElectrumLife	B367c/S2-i34q
Emergence	R1,C2,S2-4,10-11,16-17,24-25,B3-4,9,24,NW010801010001080801
Emitters	B2i3ai4cei5c6c7/S2-ae3acein4-t5-aq6cei7c8
Eppstein	B35/S236
Extension	B2cei3-ijnr4-a6i/S12-cn
Factorio	R3,C2,S2,B3,N+
Faders	2/2/25
fakePiShipLife	B3-ck4e5k6i/S2-in35i6c8
FalseB5	B35ce/S234jqtyz6k8
Farespa	B34ck5/S23aceik4aci
FattyLife	B3-n4nt5qr6i/S23
Feux	B1358/S0247
Fire rule	R5,C6,M1,S31..43,B15..25,NM
Fire whirl	R8,C6,M1,S46..91,B65..100,NM
Fire-flies	R1,C9,S1,10,B6,11-12,21,NW010501050a05010501
Fireballs	346/2/4
Fireworks	2/13/21
Fishing-net	W110
FishLife	B3-ekqr4nt5r6i/S02-c3
Fizzler	B13/S3|B/S345678
Flakes	B3/S012345678
Flaming Starbows	347/23/8
FlashLife	B2kn3-n4e/S23
Fleas	R1,C2,S2-3,6-7,10-11,15,20,B2,11,NW515101515
Fleas2	R1,C2,S1-2,5,7,10-11,B2,4,8,11,NW515101515
Flock	B3/S12
Flowflakes	B2-ac3acei4ey6n8/S02-n3-nqy4cekyz5ei6k7e
Flutter	B2-a3j4-acekn56/S15y
Flying Life	B3-k5r/S236n7e
FogLife	B35eq7/S2-i34q
Forest of Ls	B168/S236
Forestfire	B3ai4ekq5cy6n/S2-ci3-ace4inr5eqry
FoxLife	MAPARYXfhZofugWaH7oaIFoxBZofuhogOiAaIFoxIAAgAAWaH7oaIFoxGiA6ICAAIAAaIFoxIAAgACAAIAAAAAAAA
Fredkin R2	R2,C2,S0,2,4,6,8,10,12,14,16,18,20,22,24,B1,3,5,7,9,11,13,15,17,19,21,23
Fredkin R3	R3,C2,S0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,42,44,46,48,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47
Fredkin R4	R4,C2,S0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,42,44,46,48,50,52,54,56,58,60,62,64,66,68,70,72,74,76,78,80,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,59,61,63,65,67,69,71,73,75,77,79
Fredkin2	B13/S024V
Fredkin2 R2	R2,C2,S0,2,4,6,8,10,12,B1,3,5,7,9,11,NN
Free Star	0345/2/10
FroggyHex	R1,C2,S1,6,8,B5-6,NW410104041H
FrogLife	B36i/S1c23-acek5k6i8
Frost M	R1,C25,S,B1,NW111101111
Frost N	R1,C25,S,B1,NW010101010
Frozen spirals	356/23/6
Fruitflies	B2-an4jn7e8/S12-k4r
Fuzey	B2-ae3aej4ez/S03ac4aikqryz78
Fuzz	B1/S014567
GemLife	B34c6/S23-q
Gems	B3457/S4568
Gems Minor	B34578/S456
GeneroLife	2356/3567/4
Gentle relative	B2cen3ek4jkw5-aein6a7e/S12an3-eijq4enrty5e6k
Geology	B3578/S24678
GlideLife	B34ek5ak/S2-c34z
GlideLife2	B34ek5ak/S2-c34iz5y
GliderGlut	B2k3aijn4ak5y6k/S2ae3ajnr4aiw
GliderRROLife	B2e3einy4ak5ijq7c/S1c2-ai3-ceky4ejny5ceqr6ak
glife	B3/S237c
Glimmering Garden	B3-jknr4ity5ijk6i8/S23-a4city6c7c
Glisserati	035678/245678/7
Glissergy	035678/245678/5
Globe	R8,C2,M1,S164..224,B74..252,NM
GMO snowflakes	B34c6n/S2-n3-ck4cijqtwy5y6n
Gnats	R1,C2,S0-2,11,19,B11,19,NW090109010001090109
Goat Flock	B2in3/S123a
Goats	B2in3/S123a
Goldilocks I	B2ek3cei4acjr5c8/S02ack3kn4aen
gp	B2ei3-a4ce5y6i/S234i7e
Grounded Life	B35/S23
Growflakes	B2-ac3acei4ey6n8/S02-n3-nqy4cekyz5ei6k
guntlife	B35j6a/S2-i34q
H-Trees	B1/S012345678
Half as Interesting	B2ce3i/S23
Hash	R2,C2,S4-6,B5-6,N#
hassl8life	B34k5e7c/S23-a4iyz
hatlife	B35y/S23
Hats and Shuttles	B34iqwy/S23-cq
Heavy triangles	W22
hedgehog	B3/S1c2-a35r6i
HeptaFish	B3-e4i5i/S234e
Hex Inverse Fire	B2-m4-m56/S2m34m56H
Hex Life	B2o3m56/S2-p4oH
Hexagonal Life	B2/S34H
HexLife	B3o/S234-o6H
HexParity	B135/S0246H
Hexrule b2o	B2o/S2m34H
Hextenders	R1,C10,S1,3-5,B2-3,NW110101011H
HGlass	R1,C2,S1-3,11,21,25,29-31,B1-3,11,21,25,29-31,NW000200080110000400
High15Life	B34r6/S23-q4et
HighFlock	B36/S12
HighGoats	B2in36/S123a
HighHexLife	B25/S34H
HighLife without Death	B36/S012345678
Hive	B3-ry4ckn/S2-in3-cjn4it5aiky6-a7e8
hlife	B3/S234ce6k
hlife2	B3/S2-in34nr
hlife3	B3/S2-in34iw
Hogs	R1,C2,S2-4,6,B5-6,NW023302230H
Holstein	B35678/S4678
HoneyFlock	B38/S128
HoneyGoats	B2in38/S123a8
HoneyLife	B38/S238
HouseLife	B2i3/S23-r
HPP_Gas	M0,8,4,12,2,10,9,14,1,6,5,13,3,11,7,15
HTech	234e/2e3/3
HybridViewW110	MAPPzz//A
Hype	B2-ac3aei4ae6i8/S23-ejq8
Iceballs	B25678/S5678
IceNine	B3aeiy4ae5i68/S2-in3-kqr4artz5aeny6-e78
ilife	B3/S235i
Immortalife	B3-cqy4j/S2-n34i
IneticLife	B2-an3-k/S2ac
InverseLife	B012345678/S34678
Invertamaze	B028/S0124
IronFlock	B36/S128
IronGoats	B2in36/S123a8
IronLife	B36/S238
Ising	B3e4ejr5cinqy6-ei78/S2ei3aejkr4-cny5-e678
Jelly	B3/S135|B2/S5
Jellyfish	2ak34-a5-i/2c36k7/4
Jitters	R1,C2,S4,14,B1,4,9,NW995505599
Kgdm	B3/S2-c3-en4ceitz
KineticLife	B2-an3/S2ac
klife	B34n/S23
Knyght	B2e3/S23-jq
KST	1234-i5anq6kn/3r4kr5eiq6ack7e/3
ktlife	B3/S2-i34nq
LambdaLife	B3-k/S2-i3-k4cen
Land Rush	B36/S234578
Lava	12345/45678/8
LeapLife	B2n3/S23-q
Leaplized D&N	B2n3678/S3-q4678
Lemmings	R1,C2,S3-6,B4,NW121202131
Life 2333	B3/S23L
Life 2345	B45/S23L
Life 2346	B456/S23L
Life 3445	B45/S34L
Life 3446	B456/S34L
Life 4546	B456/S45L
Life 4644	B4/S456L
Life SkyHigh	B368/S236
LifeH	B3/S23H
LifeV	B3/S23V
LifeWithoutGliders	B35n/S23
Linea	B2-a3-i/S23-a
Linear A	W90
Linear B	W150
Lines	012345/458/3
Linguini	R1,C2,S2-4,9-11,19-20,B11,18,NW090109010001090109
LispLife	B2n3/S23-q4e8
Live Free or Die	B2/S0
LivingOn TheEdge	345/3/6
LoafLife	B2n3-q/S23
Logarithmic replicator rule	B36/S245
Long Life	B345/S5
longlast	B3/S234ce8
LongLife	B345/S5
loopy	MAPACD/JSDI//8AAL+/AAB//wAA/f+AgP//AAB//xCA//8IAP//AAD//wAA//8AAH//AAL//wCA//8AAvv7AAL//w
lotsofdots	B2ikn34e/S023-a4ce
LowDeath	B368/S238
LowDeath without death	B368/S012345678
LowFlockDeath	B368/S128
LowLife	B3/S13
Madness	R1,C2,S8,10,12,14,B5,8,13,NW232303232
Majorly	R7,C2,M1,S113..225,B113..224,NM
MargSingRot	M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15
Marine	R2,C2,S4,6-9,B6-8,N@03ddef
MaritimeLife	B2i34c6cen7c8/S2-i3-q4c5a6e8
MaxPeriod_2x2k2	MAPADC9vyIA/f8AAH//AAD//wCA//+AAP//AID/fwAA//8AAH//AAB//wAA//8AAP//AAD//4AA//8AAP//AAD//w
Maze with Mice	B37/S12345
maze2	B3/S234-acew
Mazectric with Mice	B37/S1234
MazeMakers	R1,C2,S2-3,6-10,12-13,B5,NW441404141
Meteor Guns	01245678/3/8
MidgeDN	R1,C9,S0,2-3,B4-6,NW222101212
Midges	R1,C4,S3,5-6,B4-6,NW121232121
Migrating Bookends	B2ein3inry/S12-n3ce
MikesAnts	R1,C2,S4-5,B2,5-6,NW011100111
MilkyLife	B3-c4c5y8/S234qy5y8
Mini Bugs	R2,C2,M1,S7..10,B7..8,NM
Miniature Bugs	R3,C2,M1,S15..22,B14..25,NM
Model_1	2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15
Model_2	2PCA4,0,4,8,3,1,10,6,11,2,9,5,13,12,14,7,15
ModernArt	R10,C255,M1,S2..3,B3..3,NM
Mooselife	B34kz5e7c/S23-a4ityz5k
Mosquito	R1,C2,S3-4,8-9,B2-3,9,NW995505599
Mosquito2	R1,C2,S3-4,8-9,B3,6,9,18,NW995505599
move_rep	B3-r4e5e6-n/S23cr457e
MoveIt	B368/S23cy45-j6n
Movero VIII	B2-a5k6n7c/S12-i3ij4k5j8
movetub	B34e68/S245
movev	B35y68/S245
movingdiagonal	MAPAAAAAAAAAAD//wAA//8AAAAAAAAAAAAA//8AAP//AAAAAAAAAAAAAP//AAD//wAAAAAAAAAAAAD//wAA//8AAA
MovingStrings	MAPARH+/wMT//8BEf7/AxP//wER/v8DE///AREAAAMTAAABEf7/AxP//wER/v8DE///AREAAAMTAAABEQAAAxMAAA
Movostill	B2i3acijk6i/S23-a4
Movostill 2	B3acijk/S23-a4
Movostill 3	B2e3aceij5-ijr/S23-a4
MuddyLife	B3/S234k
MuzikThing	MAPACD//wAA3/8AgH//AAD//wCAf/8AAP//AAD//wAA//8AAH//AAD//wAA//8AAP//gAD//wAA//8AAP//AAD//w
MyEntry	MAPIAD/7wgA/f8AAP//AAD//wAA//8AAP//AAD/fwAA//8AAP//AAD//wAA//8AAP//AAD//4AA//8AAP//AAD//w
Nah	B345-a6/S2-a3-a4-a
Navaho1	R1,C12,S8-9,11,B2,5,NW414575414
Neon Blobs	B08/S4
Never happy	B345/S0456
Niemiec's Rule 0	B3/S2ae3aeijr4-cknqy
Nocturne	R1,C4,S1,6,B2-4,NW110101011H
NoFleas2	R1,C2,S2-3,5-7,10-11,B2,4,8,11,NW515101515
nonlife	B3-n/S234iz
notlife	B3-q7c/S2-i3-q4q
notlife (Wright)	B2k3-k/S23-a
Notlife / Ace	B2-a3/S2ce
Nova	45678/2478/25
OLife	MAPABD/vgIB//8AAP//AAD//wAA/78AAN3/AJB/vwAAf/8AAP//AABd/wAA//8AAP//AAD//4IA//8AAP//AIB//w
olife	B2in3/S2-in3
Omosso	B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n
OrthoGo	3/2/4
Orthogonable	B2e3aiknr4q/S1c2-in3aijry4a
Oscillators Rule	B45/S1235
Parity	B13/S13V
Parity R2	R2,C2,S1,3,5,7,9,11,B1,3,5,7,9,11,NN
Particles (testitemqlstudop)	B2ce3i/S1c2cek
Pascal's Triangle	W18
Patchworks	B2-an3aiy/S2-in3cijky4-nqrz5k
PCA_1	2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15
PCA_10	2PCA4,0,1,2,3,4,5,6,13,8,9,10,14,12,7,11,15
PCA_11	2PCA4,0,4,8,3,1,10,6,11,2,9,5,11,13,12,14,15
PCA_12	2PCA4,0,4,2,3,14,6,11,5,8,7,9,13,10,12,1,15
PCA_2	2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15
PCA_3	2PCA4,0,8,1,3,2,5,6,7,4,9,10,11,12,13,14,15
PCA_4	2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15
PCA_5	2PCA4,0,4,8,3,1,10,6,11,2,9,5,13,12,14,7,15
PCA_6	2PCA4,0,2,4,3,8,10,6,14,1,9,5,7,12,11,13,15
PCA_7	2PCA4,0,2,4,12,8,5,9,14,1,6,10,7,3,11,13,15
PCA_8	2PCA4,0,2,4,12,8,10,9,14,1,6,5,7,3,11,13,15
PCA_9	2PCA4,0,2,4,12,8,10,9,13,1,6,5,14,3,7,11,15
Pedestrian Flock	B38/S12
Pedestrian Goats	B2in38/S123a
Pedestrian Life without Death	B38/S012345678
Pentadecathlife	B34e5y6cn8/S234c5e
pentagonhood	MAPBARISEhIgIBISICAgIAAAA
Persian Rug	B234/S
Phoenix	B24/S|B35/S
Photics I	B2ae4c678/S01e4aeqrtw5678
Photics II	B2ae4cw5y6i/S01e2i4q
Pi replicator life	B3-r4z5y/S238
Pi-plicator	B3-ckq/S2-c34ci
Pictures	R1,C2,S1-3,B2-4,NW010101010
PicturesH	R1,C9,S1-3,B2-4,NW010101010
Pigs	R2,C2,M1,S10..19,B4..4,NM
PiLife	B37e/S23
Pilife2	B34c/S234y8
Pinwheels	R1,C7,S2,B2-3,NW110101011
PipeFleas	R1,C3,S3-4,7,11-15,17-18,20,22-23,B6,10,NW515101515
plasma1	B012-in3-cky4ar5cjnr6ae/S05aijnr6n
PlasmaLife	B34-air/S234-air
plife	B35j/S2-i3
plife2	B35j6i/S2-i3
Plow World	B378/S012345678
PondLife	B36i/S2-i35i
PortLife	B34cz5y/S234y8
Prairie on fire	345/34/6
pre-x-rule	B2cei3ci4jnr5ikn/S12-ck4einqy5er6aei8
PreHogs	R1,C2,S3-4,6,B5-6,NW230302023
Prismatika Crystallios	B2ae3r/S1e
Pseudo Life	B357/S238
Puffers	B3-nqr6/S235-nqr
PuffLife	B34-i5-a6-a/S2-an34-akrw
Pulsar Life	B3/S238
PuttPutt	R1,C2,S1-4,9,18,27,36,40,B2,4,11,18-19,36,40,NW090109010001090109
qlife	B3-q/S23
Quadratic Bugs	R6,C2,M1,S47..81,B47..61,NM
quadraticlife	B34j/S23
Quasilinear Collisions	B2-ak3-jnqr/S15678
Rainflakes	B2-ac3aei4ey5n6n8/S02-n3aceir4ceyz5e6k
RainZha	2/23/8
Rake	3467/2678/6
Rakelife	B3aij/S2-i3ajnr4arz56-a7e
Randomizer 1	W30
randomnn	MAPA1Az8wMAqgAAUADAAAAAAAAAgMAAAIAAgICAwAAAgAAAAAAAiACqAAAAAAAAAAAAAACAAIgAgACAgIAAAACAAA
Rasta Bugs	R5,C2,M1,S41..59,B32..50,NM
RBeeLife	B34cijkq5k6i8/S2-n3-ik4cjqt5y6cin8
Replicator 2	B1357/S02468
Replicator Hex	B135/S135H
Replicator R2	R2,C2,S1,3,5,7,9,11,13,15,17,19,21,23,B1,3,5,7,9,11,13,15,17,19,21,23
Replicator R3	R3,C2,S1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47
Replicator R4	R4,C2,S1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,59,61,63,65,67,69,71,73,75,77,79,B1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43,45,47,49,51,53,55,57,59,61,63,65,67,69,71,73,75,77,79
replife	B34jy6n/S2-i3
reptlife	B36-k/S2-i34q
ResistantLife	B34eknqyz/S23
rgun	B34t/S2-i35a7e
Rhufo	MAPARH//wMA//8AAP9/AAD//wAA//8AAP9/AAD//wAA//8AAP//AAB//wAA//8AAP//AAD//wAA//8AAH9/AAB//w
Rhufo2	MAPARH//wMA//8AAH9/AAD//wAAX/8AAP9/AAB/7wAA//8AAH//AAB//wAA//8AAP//AAB//wAA/f8AAH8/AAB3/w
Ribbons	B3-nqr/S23
Rings 'n' Slugs	B56/S14568
Rotations	M0,2,8,12,1,10,9,11,4,6,5,14,3,7,13,15
RotationsII	M0,2,8,12,1,10,9,13,4,6,5,7,3,14,11,15
RotationsIII	M0,4,1,10,8,3,9,11,2,6,12,14,5,7,13,15
RotationsIV	M0,4,1,12,8,10,6,14,2,9,5,13,3,11,7,15
RotoBlocks	B34cyz5y8/S234y5y6n8
RotoDotPuffers	B2ikn3-ejnr/S01c2cei3ay4c
RotoHooks	B34ckyz/S234cz
Rule 1246	B456/S12L
Rule 3544	B4/S345L
Rule X3VI	B2c3aei4ajnr5acn/S2-ci3-ck4in5jkq6c7c
rules0	MAPCkA/3wAI939CUM/bABH//4Agft4JAPX+IgH/3QAQ9u8AAP//AID/fwAA//8AAP//BQD9/wAA/98AAP//AAD//w
rules6	MAPAgl/+0Ug/fVAIv/9AADdPwDi9/uAQft5qIDtlQgA/b8gAP//AAD//wAQv/8AAP7+AhD/+gAA/f8EAv//AID//w
RustyLife	B34-ai/S24-air5-a
Salad	B2i34c/S2-i3
Sanctuary	B2ei3ci/S1c23
Sand	M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15
sansdomino	B2-a/S014
Savanna	B2e3aeiy4ce5i6c7e/S2-n3-a4artz5aeny6cn
Scenery	B3-cnry4-acery5i/S23-a4-jknqr5y8
SediMental	45678/25678/4
SemiFelineLife	MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaICatGiA6ICAAIAAaICatIAAgACAAIAAAAAAAA
SEmigration	R1,C2,S2-3,6-7,10-12,B7,11-12,16,NW515100505
SharkLife	B34aeiz/S2-ak34ant6cek
Shoots and Roots	B3/S245678
Sierpinski	MAPT48PDw
signalife	B3aeijy5e6i/S2-c3-a4iq5k6ck
SilverLife	B367/S2-i34q
Simple	R1,C2,S1,5,B2,10,NW515101515
Simple Inverse	R1,C2,S1,4-5,8-9,12-13,16-24,B2,9-10,13-14,17-18,21-22,24,NW515101515
Simple Inverse Fire	R1,C2,S1,5,9,13,17-19,21,23-24,B2,4,8-10,12-14,16-18,20-22,24,NW515101515
Simple Life	B2k34c/S2-c34z8
Simple_Weird_Ships	MAPABHs/wMA//8AAP//AAD//wAA/38AAP//AAD//wAA//8AAP//gAD//wAA//8AAP//AAD//wAA//8AAP//AAD//w
SimpleInverseFire	B2-ak4568/S156ak78
SLHassleLife	B3-y5cr/S234w6n
Sliders	012-e3-ae4acnqyz5acer6acn78/3j4-eikq5c/3
Slow Blob	B367/S125678
SlugWorld	B2e3ai4arw5678/S3-an4ar5i678
SmokingLife	B2i34cj6a7c8/S2-i3-a4ceit6in
Smorgasbord	B2e3aijr4q/S1c23-a5
Smudge	R2,C2,M1,S7..11,B8..8,NM
Snake	03467/25/6
Snakeskin	B1/S134567
snotlife	B2k3-kn/S23
Snowflakes	B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e
Snowflakes (MCell)	MAPBTBogCKlgABMQ4AUYkgAACWogADgtwAAEpgAABwzAABMOIAAGUgGAO0FAAAVpQAAEkYAAMIzAAClRQCADbeASA
Snowflakes 2	B2ci3ai4c8/S02ae3eijkq4aiz5ar6i7e
SnowLife	B3/S1237
Socrates	MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAg00IAmSocrateg
SoftFreeze	13458/38/6
SolarWorld	B2ce3ci4iyz5ce6c/S12ce3ae
Soldier Bugs	R7,C2,M1,S65..114,B65..95,NM
Solid islands grow amongst static	B12678/S15678
SparklessLife	B3/S23|B/S1c2345678
SparkLife	B36i/S234j
SparklingLife	B34cqy/S234q
SparseMethuseLife	B35y/S1e2-ci3-a5i
Spirals	2/234/5
Stains	B3678/S235678
StairWorld	B2-a3i4aijk/S2a3-i4
Stampede	R1,C8,S4,6,9-10,B4,7,NW130303130
Star Trek	B3/S0248
Starburst	R1,C2,S2,4,6,B4,NW121202121
Starbursts2	R1,C2,S2,4-6,B4,NW121202121
Stars	B2e3-ceny4einqwz5-cikr6cei/S1c2e3aijky4aceijrz5-cejk6-ak7c8
Sticks	3456/2/6
Stones	R5,C2,M1,S29..58,B38..61,NM
Stream	R1,C2,S1,3-4,7-11,B5,7-8,10-11,NW010104041
StringThing	M0,1,2,12,4,10,9,7,8,6,5,11,3,13,14,15
StringThingII	M0,1,2,12,4,10,6,7,8,9,5,11,3,13,14,15
Suicidal Bugs	R5,C2,M1,S37..59,B33..49,NM
Suns	B2ei3aeij4cjt5ky6ei/S1c2ace3jkn4aeijktw5ekry6in7e
SwapOnDiag	M0,8,4,12,2,10,6,14,1,9,5,13,3,11,7,15
Swirl	23/34/8
Switches	B2ei3ij4ajnr6ci/S12ce3ajn4qtz5ijnqy6c
Symmetristic	B2-ak3-jnqr4ceiqtwz5-jnqr6-ak/S2-ak3-jnqr4ceiqtwz5-jnqr6-ak
t4life	B34jy/S2-i3
TableLife	B3/S23-ai4anq6n
Tadpoles	0125678/345678/64
TauLife	B3-nr/S2-i34-aij
tceclife	B36ce7c/S2-i34q
tDryFlock	B37/S12-i4q
tDryLife	B37/S2-i34q
TearfulLife	B34e5c6n/S23-q
tEightLife	B3/S2-i34q8
testlife	B36a/S23
tflock	B3/S12-i4q
tGeneC1WC0	2-i34q/2c34w5c/4
tHighFlock	B36/S12-i4q
tHighLife	B36/S2-i34q
ThisLife	B36i/S23-ce5q
ThrillGrill	1234/34/48
tosc	B3/S234wz
tosc2	B36in/S234cw
tPedestrianFlock	B38/S12-i4q
tPedestrianLife	B38/S2-i34q
tq6	B2i34e/S023-a4ce
Traffic Flow	B2e3aciy4jnw68/S23678
Train	B34t6k8/S2-i35a7e
Transers	345/26/5
Transers 2	0345/26/6
Transers 3	0345/26/7
TransersII	0345/26/6
Trilobites	B3aijn4w5nq/S2ae3aijr4irz5y
triship	B2a3e/S012-ai3-i45-i678
Tron	M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0
Trycogene	B2ce3aijn/S2ak3-aijn4jkqty5cekr6ce8
Turro	B2-a3c/S12-i
Twinkles	B2in34-a/S1e2ekn34ent
Two-dots rule 1	B2ei3ci4aerw5acky6i8/S012-an3eiknq4qrty5aeik6ik8
Two-dots rule 2	B2-ak3aen4cenrtw5iq6e/S02ac3aenqy4ejqtwy5ak6acn7
Unidim1	B134578/S02345678|B6i7/S268
Unidim2	B12ci34578/S02345678|B7/S268
Unidim3	B12ci34578/S02345678|B6i7/S268
UpDown1	R1,C2,S2,4-6,9,12,16,20,B3,6,9,12,NW111404444
UpDown2	R1,C2,S2-3,7,10-12,15,B3,7,11,15,NW151101555
Upstream	R1,C10,S4,6,9-10,B4,7,NW130404130
Vineyard	R1,C2,S2,6,8-10,12-13,B5,NW141404040
Vineyard2	R1,C2,S2,8-10,12-13,B5,NW141404040
Virus	B36/S235
Virus_v2	B3-nqr6/S235
Vote	B5678/S45678
Vote 4/5	B4678/S35678
Walled Cities	B45678/S2345
Wallplicators	345/25678/7
Wanderers	345/34678/5
Wartlife	B3aijnq6n/S2-cn3-ceky4i
water	MAPABAbrwAA//8AQltdAAD+/8Aa/f8AAP//YgD//wAA//8AAP//QAD//wBA//8AAP/fAgD3+wKA//8AIPZ/AAD//w
Waving human intestines	R20,C2,M1,S1..21,B1..5,NM
Weevils	R1,C2,S1-4,B5-6,14,NW331101133
Weighted Brain	R1,C3,S3-4,7,B4-5,8,NW3323d3232
WetLife	B34r/S23
WG Rule004	R1,C4,S6-11,B4,NW111101111,0201
WG Rule012	R1,C6,S4-5,B5,NW111101111,021111
WG Rule020	R1,C6,S5-8,B5,NW111101111,020301
WG Rule031	R1,C4,S5-7,B4,NW111101111,0210
WG Rule038	R1,C5,S8,B6,9,NW111101111,03210
WG Rule050	R1,C8,S4-8,B6,NW111101111,02120300
WG Rule063	R1,C5,S6-7,9-11,B7,10,NW212101212,03101
WG Rule071	R1,C6,S8-16,B6,NW111101111,031012
WG Rule072	R1,C6,S8-16,B6,NW111101111,030112
WG Rule074	R1,C5,S4-8,B3,NW111101111,02001
WG Rule084	R1,C7,S5-6,B5,NW212101212,0121001
Whichlife	B2in3aeijn/S234e
Wild Seas	B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i
wlife	B34w/S23
Wolfram 110	W110
Wolfram 22	W22
Wolfram 30	W30
Worms	3467/25/6
Worms 0	B01c2n5a/S3a5i
Writers	B2-a3-inqr4c6/S23
WSScentral	B3-n45qr6i/S2eik3
x-rule	MAPBSB64CCTqARFBImEADAGBSCTgICTSIAAADCFCSTAAAANAMEUBCKEBchCE00YAE3IACSFACCIQQDIIF4UIIAGSA
x-rule-pre	B2cei3ci4jnr5ikn/S12aen3c4einqy5er6aei8
Xtasy	1456/2356/16
xtdbee	B3-k/S23
xvaLifeg	B2e3/S23
Y_Chromosome	R1,C3,S2,B2,NW110101011
Ylife	B2e3ai4ar/S23-a4a
ylife (BokaBB)	B34y5y/S234y5y
zigzag	B3/S2-k34q
ZombieLife	B3-nqy4aqz5cn6n8/S2-i3-a4inqz7c8
)names";
}

}  // namespace gladder::life
