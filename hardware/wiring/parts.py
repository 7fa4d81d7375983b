"""What there is to buy. Every cost is an estimate in US dollars, with no quote behind it."""

from typing import Literal, NamedTuple

#: Who needs a part: every full box, one of the two hosts, a full box with that option, or a lane.
Build = Literal["all", "pi", "pico", "strike", "markers", "winch", "lane"]


class Listing(NamedTuple):
    """A part in JLCPCB's catalogue. docs/boards.md says where these facts were read."""

    #: The catalogue's number, which is also LCSC's.
    code: str
    #: The house counts a part's turn from its own drawing of that very part. This many degrees,
    #: anticlockwise, turn its drawing into KiCad's. Parts in the same package differ.
    turn: int = 0
    #: The house's drawing was not at hand, so `turn` is what is usual for the package.
    turn_assumed: bool = False
    #: The house keeps it on its machines, so its cheaper service charges nothing for loading it.
    stocked: bool = False
    #: It must be baked dry before it is soldered, which only the dearer service does.
    baked: bool = False


class Part(NamedTuple):
    name: str
    specification: str
    number: str
    substitute: str
    #: For one pack. For a part that the board house fits, its price there.
    cost: float
    #: What a schematic writes beside it.
    mark: str = ""
    #: Ohms or farads.
    value: float = 0
    #: How ngspice knows it.
    model: str = ""
    #: How many are sold together.
    pack: int = 1
    #: Both in KiCad's libraries, as `library:name`.
    footprint: str = ""
    symbol: str = ""
    #: The name of each pin, from pin 1 on. Without them, a pin goes by its number.
    pins: str = ""
    listing: Listing = Listing("")

    def pads(self, leg: str) -> list[str]:
        """The numbers of the footprint's pads for a pin."""
        if not self.pins:
            return [leg]
        return [str(number) for number, name in enumerate(self.pins.split(), 1) if name == leg]


_RESISTOR_CODES = {
    100: "C22775",
    220: "C22962",
    330: "C23138",
    680: "C23228",
    1000: "C21190",
    2200: "C4190",
    3300: "C22978",
    4700: "C23162",
    10_000: "C25804",
    12_000: "C22790",
    15_000: "C22809",
    100_000: "C25803",
    470_000: "C23178",
    1_000_000: "C22935",
}


def resistor(ohms: int) -> Part:
    scale, letter = next(unit for unit in ((10**6, "M"), (1000, "k"), (1, "")) if ohms >= unit[0])
    mark = f"{ohms / scale:g} {letter}Ω"
    code = f"{str(ohms)[:3]}{len(str(ohms)) - 3}"
    return Part(
        f"Resistor {mark}", "0603, 1%, 0.1 W", f"Uniroyal 0603WAF{code}T5E", "Any of that value",
        0.005, mark, ohms, footprint="Resistor_SMD:R_0603_1608Metric", symbol="Device:R",
        listing=Listing(_RESISTOR_CODES[ohms], stocked=True),
    )  # fmt: skip


def _ceramic(mark: str, farads: float, kind: str, number: str, code: str) -> Part:
    size, cost = {"0603": ("0603_1608", 0.01), "0805": ("0805_2012", 0.03)}[kind[:4]]
    return Part(
        f"Capacitor {mark}", kind, number, "Any of that value, size and voltage", cost, mark,
        farads, footprint=f"Capacitor_SMD:C_{size}Metric", symbol="Device:C",
        listing=Listing(code, stocked=True),
    )  # fmt: skip


_SOT23, _SOIC8 = "Package_TO_SOT_SMD:SOT-23", "Package_SO:SOIC-8_3.9x4.9mm_P1.27mm"
_TWO_AMPLIFIERS = "OUT1 IN1- IN1+ V- IN2+ IN2- OUT2 V+"

# fmt: off
# On the boards
C_1N = _ceramic("1 nF", 1e-9, "0603, X7R, 50 V", "Samsung CL10B102KB8NNNC", "C1588")
C_10N = _ceramic("10 nF", 10e-9, "0603, X7R, 50 V", "Fenghua 0603B103K500NT", "C57112")
C_47N = _ceramic("47 nF", 47e-9, "0603, X7R, 50 V", "Samsung CL10B473KB8NNNC", "C1622")
C_100N = _ceramic("100 nF", 100e-9, "0603, X7R, 50 V", "Yageo CC0603KRX7R9BB104", "C14663")
C_1U = _ceramic("1 µF", 1e-6, "0805, X7R, 50 V", "Samsung CL21B105KBFNNNE", "C28323")
C_2U2 = _ceramic("2.2 µF", 2.2e-6, "0603, X5R, 16 V", "Samsung CL10A225KO8NNNC", "C23630")
C_22U = _ceramic("22 µF", 22e-6, "0805, X5R, 25 V", "Samsung CL21A226MAQNNNE", "C45783")
C_1000U = Part("Capacitor 1000 µF", "Electrolytic, 10 V, 10 mm across", "DMBJ RVT1A102M1010",
               "Panasonic EEE-FK1A102P", 0.2, "1000 µF", 1000e-6,
               footprint="Capacitor_SMD:CP_Elec_10x10.5", symbol="Device:C_Polarized", pins="+ -",
               listing=Listing("C970713"))
SHUNT = Part("Resistor 0.2 Ω", "1206, 1%, 0.25 W", "Fojan FRL1206FR200TS", "Any of that value",
             0.03, "0.2 Ω", 0.2, footprint="Resistor_SMD:R_1206_3216Metric", symbol="Device:R",
             listing=Listing("C2907350"))
TRIMMER = Part("Trimmer 10 kΩ", "One turn, set from above", "Bourns 3386P-1-103LF",
               "Any 3386P of 10 kΩ", 0.6, "10 kΩ", 10_000, "trimmer",
               footprint="Potentiometer_THT:Potentiometer_Bourns_3386P_Vertical",
               symbol="Device:R_Potentiometer_Trim", listing=Listing("C116281", turn_assumed=True))
FUSE = Part("Resettable fuse 5 A", "2920, holds 5 A, 30 V", "Lute 2920L500/30GR",
            "Any 2920 that holds 5 A", 0.2, "5 A", 0.025, "fuse",
            footprint="Fuse:Fuse_2920_7451Metric", symbol="Device:Polyfuse",
            listing=Listing("C19078763"))
LED_FUSE = Part("Resettable fuse 0.75 A", "1206, holds 0.75 A, 16 V", "Littelfuse 1206L075/16WR",
                "Any 1206 that holds 0.75 A", 0.15, "0.75 A", footprint="Fuse:Fuse_1206_3216Metric",
                symbol="Device:Polyfuse", listing=Listing("C371166"))
DIODE = Part("Signal diode", "SOD-123, silicon, not Schottky", "Semtech 1N4148W", "Any 1N4148W",
             0.015, "1N4148W", model="diode", footprint="Diode_SMD:D_SOD-123",
             symbol="Diode:1N4148W", pins="K A", listing=Listing("C81598", stocked=True))
NPN = Part("NPN transistor", "SOT-23", "JSCJ MMBT3904", "Any MMBT3904", 0.02, "MMBT3904",
           model="npn", footprint=_SOT23, symbol="Transistor_BJT:MMBT3904", pins="B E C",
           listing=Listing("C20526", 180, stocked=True))
PNP = Part("PNP transistor", "SOT-23", "JSCJ MMBT3906", "Any MMBT3906", 0.02, "MMBT3906",
           model="pnp", footprint=_SOT23, symbol="Transistor_BJT:MMBT3906", pins="B E C",
           listing=Listing("C2143", 180))
MOSFET = Part("P-channel MOSFET", "SOT-23, 4 A, at most 60 mΩ at 4.5 V on the gate",
              "Alpha & Omega AO3401A", "Diodes DMP3056L", 0.07, "AO3401A", model="mosfet",
              footprint=_SOT23, symbol="Transistor_FET:AO3401A", pins="G S D",
              listing=Listing("C15127", 180, stocked=True))
POWER_MOSFET = Part("P-channel power MOSFET",
                    "DFN 3 x 3, 30 V, at most 12.3 mΩ at 4.5 V on the gate",
                    "Alpha & Omega AONR21357", "Vishay SiSS27DN", 0.3, "AONR21357",
                    model="power_mosfet", footprint="Package_SO:Vishay_PowerPAK_1212-8_Single",
                    symbol="Transistor_FET:Si7617DN", pins="S S S G D",
                    listing=Listing("C431196", 270))
REFERENCE = Part("Shunt reference", "SOT-23, 2.5 V, 0.5%, REF on pin 1", "JSCJ CJ431",
                 "TI TL432BIDBZR; not a TL431, whose pins 1 and 2 are swapped", 0.04, "CJ431",
                 model="reference", footprint=_SOT23, symbol="Reference_Voltage:TL432DBZ",
                 pins="REF K A", listing=Listing("C3113", 180, stocked=True))
AMPLIFIER = Part("Dual op amp", "SOIC-8, rail to rail, inputs safe to -1 V",
                 "Microchip MCP6002T-I/SN", "Microchip MCP6L02T-E/SN; not an LM358", 0.26,
                 "MCP6002", model="amplifiers", footprint=_SOIC8,
                 symbol="Amplifier_Operational:MCP6002-xSN", pins=_TWO_AMPLIFIERS,
                 listing=Listing("C7377", 270, stocked=True))
COMPARATOR = Part("Dual comparator, open collector", "SOIC-8", "onsemi LM393DR2G", "Any LM393",
                  0.08, "LM393", model="comparators", footprint=_SOIC8, symbol="Comparator:LM393",
                  pins=_TWO_AMPLIFIERS, listing=Listing("C7955", 270, stocked=True))
BUFFER = Part("Level shifter", "SOT-23-5, buffer with TTL input", "TI SN74AHCT1G125DBVR",
              "Nexperia 74AHCT1G125GV; not a 74AHC or 74LVC", 0.1, "74AHCT1G125",
              footprint=f"{_SOT23}-5", symbol="74xGxx:74AHCT1G125", pins="OE IN GND OUT VCC",
              listing=Listing("C7484", 180))
SERVO_CHIP = Part("Servo chip", "TSSOP-28, 16 channels", "NXP PCA9685PW,118", "None", 2.9,
                  "PCA9685", footprint="Package_SO:TSSOP-28_4.4x9.7mm_P0.65mm",
                  symbol="Driver_LED:PCA9685PW",
                  pins="A0 A1 A2 A3 A4 LED0 LED1 LED2 LED3 LED4 LED5 LED6 LED7 VSS LED8 LED9 LED10 "
                       "LED11 LED12 LED13 LED14 LED15 OE A5 EXTCLK SCL SDA VDD",
                  listing=Listing("C2678753"))
BRIDGE = Part("H-bridge", "HTSSOP-16", "TI DRV8833PWPR", "None", 0.9, "DRV8833",
              footprint="Package_SO:HTSSOP-16-1EP_4.4x5mm_P0.65mm_EP3.4x5mm_Mask2.46x2.31mm",
              symbol="Driver_Motor:DRV8833PWP",
              pins="nSLEEP AOUT1 AISEN AOUT2 BOUT2 BISEN BOUT1 nFAULT BIN1 BIN2 VCP VM GND VINT "
                   "AIN2 AIN1 GND(PPAD)", listing=Listing("C50506", 270))
MARKER_CHIP = Part("Marker chip", "SSOP-24, 5.3 mm wide, 16 inputs", "TI PCF8575DBR",
                   "NXP PCF8575TS; not a PCF8575C", 1.2, "PCF8575",
                   footprint="Package_SO:SSOP-24_5.3x8.2mm_P0.65mm",
                   symbol="Interface_Expansion:PCF8575DBR",
                   pins="INT A1 A2 P00 P01 P02 P03 P04 P05 P06 P07 GND P10 P11 P12 P13 P14 P15 P16 "
                        "P17 A0 SCL SDA VCC", listing=Listing("C2863388", 270, turn_assumed=True))
HALL = Part("Hall sensor", "SOT-23, omnipolar, 4.8 mT, 3.3 V", "TI DRV5032FADBZR",
            "TI DRV5033FAQDBZR", 0.25, "DRV5032FA", footprint=_SOT23,
            symbol="Sensor_Magnetic:DRV5033FAxDBZ", pins="VCC OUT GND",
            listing=Listing("C140921", 180))
LED = Part("LED", "5 x 5 mm, 5 V, addressable RGB", "Worldsemi WS2812B-B/T",
           "Xinglight XL-5050RGBC-WS2812B; not RGBW", 0.12, "WS2812B",
           footprint="LED_SMD:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm", symbol="LED:WS2812B",
           pins="VDD DOUT VSS DIN", listing=Listing("C2761795", baked=True))
INLET = Part("DC socket", "For a plug of 5.5 x 2.1 mm, 5 A", "Same Sky PJ-102AH",
             "Any with its pins, rated for 5 A", 1.1, "PJ-102AH",
             footprint="Connector_BarrelJack:BarrelJack_CUI_PJ-102AH_Horizontal",
             symbol="Connector:Barrel_Jack_Switch", listing=Listing("C3096093", 180))
XH2 = Part("Header, XH, 2 pins", "JST XH, 2.5 mm, upright, through-hole", "JST B2B-XH-A",
           "Any XH header of 2 pins", 0.2, "XH 2",
           footprint="Connector_JST:JST_XH_B2B-XH-A_1x02_P2.50mm_Vertical",
           symbol="Connector_Generic:Conn_01x02", listing=Listing("C158012"))
XH3 = Part("Header, XH, 3 pins", "JST XH, 2.5 mm, upright, through-hole", "JST B3B-XH-A",
           "Any XH header of 3 pins", 0.06, "XH 3",
           footprint="Connector_JST:JST_XH_B3B-XH-A_1x03_P2.50mm_Vertical",
           symbol="Connector_Generic:Conn_01x03", listing=Listing("C144394"))
BOX10 = Part("Box header, 10 pins", "2 x 5, 2.54 mm, shrouded and keyed, upright, through-hole",
             "Boomele 2.54-2*5P", "Wurth 61201021621, or any of that kind", 0.5, "IDC 10",
             footprint="Connector_IDC:IDC-Header_2x05_P2.54mm_Vertical",
             symbol="Connector_Generic:Conn_02x05_Odd_Even",
             listing=Listing("C5665", 270, turn_assumed=True))
BOX40 = Part("Box header, 40 pins", "2 x 20, 2.54 mm, shrouded and keyed, upright, through-hole",
             "Boomele 2.54-2*20P", "Wurth 61204021621, or any of that kind", 0.8, "IDC 40",
             footprint="Connector_IDC:IDC-Header_2x20_P2.54mm_Vertical",
             symbol="Connector_Generic:Conn_02x20_Odd_Even",
             listing=Listing("C9138", 270, turn_assumed=True))
SOCKET = Part("Socket strip", "1 x 20, 2.54 mm, 8.5 mm high", "Kinghelm KH-2.54FH-1X20P-H8.5",
              "Any of that size", 0.4, "1 x 20",
              footprint="Connector_PinSocket_2.54mm:PinSocket_1x20_P2.54mm_Vertical",
              symbol="Connector_Generic:Conn_01x20",
              listing=Listing("C2905423", 270, turn_assumed=True))
SERVO_HEADER = Part("Pin header", "1 x 3, 2.54 mm, upright", "XFCN PZ254V-11-03P",
                    "Any of that size", 0.04, "1 x 3",
                    footprint="Connector_PinHeader_2.54mm:PinHeader_1x03_P2.54mm_Vertical",
                    symbol="Connector_Generic:Conn_01x03",
                    listing=Listing("C2937625", 270, turn_assumed=True))

# Bought by the builder
PI = Part("Raspberry Pi", "4 Model B, 2 GB", "Raspberry Pi SC0193",
          "Pi 5, or a Zero 2 W with a header", 55.0)
PI_SUPPLY = Part("Pi supply", "USB-C, 5.1 V, 3 A", "Raspberry Pi 15W USB-C Power Supply",
                 "The maker's supply for your Pi", 8.0)
PI_CARD = Part("microSD card", "32 GB, A1", "SanDisk SDSQUA4-032G", "Any of 8 GB or more", 9.0)
PI_RIBBON = Part("Pi ribbon", "40 ways, 2 x 20 keyed IDC sockets at both ends, 2.54 mm, 300 mm",
                 "Assmann H3CCS-4012G", "Any wired 1 to 1; not an 80-wire disk cable", 4.0)
PICO = Part("Raspberry Pi Pico H", "RP2040, with headers", "Raspberry Pi SC0917",
            "Pico with headers soldered on", 5.0)
PICO_LEAD = Part("USB lead", "A to micro-B with data wires, 2 m", "Sold by description",
                 "Any that is not for charging only", 3.0)

SUPPLY = Part("Servo supply", "5 V, 6 A, enclosed, plug 5.5 x 2.1 mm, centre positive",
              "Mean Well GST60A05-P1J", "A safety-listed, regulated 5 V supply of 6 to 10 A", 20.0)
MAINS_LEAD = Part("Mains lead", "IEC C13 to your country's plug, 1.8 m", "Sold by description",
                  "A desktop PC's lead", 4.0)
TOGGLE = Part("Supply switch", "Miniature toggle, on-on, solder lugs, hole 6.4 mm",
              "E-Switch 100SP1T1B1M1QEH", "Any MTS-102", 3.0)

SERVO = Part("Micro servo", "SG90, 9 g, 180 degrees (not continuous), 250 mm lead, with horns and "
             "screws", "TowerPro SG90, as its copies are sold", "TowerPro SG92R, about 6 USD each",
             19.0, pack=10)
MICROSWITCH = Part("Roller microswitch", "Roller lever, gold contacts, 19.8 x 10.2 x 6.4 mm",
                   "Omron SS-01GL2", "Omron SS-5GL2", 2.5)
BUTTON = Part("Push button", "Arcade, normally open, 2.8 mm tabs, hole 24 mm", "Sanwa OBSF-24",
              "Any 24 mm arcade button with such tabs", 2.5)
SLOT_SENSOR = Part("Slot sensor", "Phototransistor, gap 3.1 mm, holes 19 mm apart",
                   "Vishay TCST2103", "Vishay TCST2202", 1.6)
PIEZO = Part("Piezo disc", "27 mm, 20 nF, with leads", "Murata 7BB-27-4L0",
             "Any 27 mm disc with leads", 1.2, "piezo", 20e-9)
MOTOR = Part("Winch motor", "N20 gearmotor 100:1, 6 V, 310 rpm, 3 mm D shaft", "Pololu 1101",
             "Any 6 V N20 of about 300 rpm", 20.0, "motor")

XH_LEAD = Part("XH lead", "JST XH plug of 3 pins (2.5 mm) to bare ends, 26 AWG, 1 m",
               "Sold by description", "Shorter ones, if they reach as wiring.md says", 9.0, pack=10)
SERVO_EXTENSION = Part("Servo extension", "3 wires, JR plug to socket, 26 AWG, 100 mm",
                       "Sold by description", "One of 150 mm", 3.0, pack=10)
BUTTON_LEAD = Part("Button lead", "JST XH plug of 2 pins to two 2.8 mm push-on tabs, 200 mm",
                   "Adafruit 1152", "The leads of a zero-delay arcade encoder", 5.0, pack=10)
DECK_RIBBON = Part("Deck ribbon", "10 ways, 2 x 5 keyed IDC sockets at both ends, 2.54 mm, 450 to "
                   "600 mm", "Assmann H3CCS-1018G", "An AVR programming cable, wired 1 to 1", 2.5)
SLEEVE = Part("Heat-shrink sleeve", "2:1, 2.4 mm across, 1.2 m", "Sold by description",
              "Any of that size", 1.5)

# For the lane
FOUR_SERVOS = SERVO._replace(cost=10.0, pack=4)
SMALL_SUPPLY = Part("Servo supply", "5 V, 4 A, enclosed, with its mains plug, plug 5.5 x 2.1 mm, "
                    "centre positive", "Adafruit 1466", "The full box's supply and lead", 15.0)
SUPPLY_LEAD = Part("Supply lead", "DC socket 5.5 x 2.1 mm to two bare wires, 18 to 20 AWG, 250 mm",
                   "Sold by description", "A socket with screw terminals, and wire", 2.0)
SERVO_BOARD = Part("Servo board", "PCA9685 module, 16 channels, 62 x 25 mm, with its headers and "
                   "terminal soldered on", "Adafruit 815, as its copies are sold",
                   "Adafruit 815, about 15 USD, whose headers you solder", 5.0)
MATRIX = Part("LED matrix", "8 x 8 WS2812B on a rigid board, 65 x 65 mm", "CJMCU-8x8",
              "Any rigid 8 x 8 of WS2812B; not RGBW", 5.0)
LIGHT_MICROSWITCH = Part("Light microswitch", "Roller lever that closes at 0.16 N, 19.8 x 10.2 x "
                         "6.4 mm", "Omron SS-01GL2-F", "Omron SS-5GL2-F", 3.0)
BREADBOARD = Part("Breadboard", "400 holes in 30 rows, self-adhesive, 82 x 55 mm",
                  "Sold by description", "BusBoard BB400", 3.0)
JUMPERS = Part("Jumper wires", "2.54 mm, 300 mm, 40 each of male-male, male-female and "
               "female-female", "Sold by description", "Longer ones", 8.0)
RECTIFIER = Part("Diode", "Silicon, 1 A, with leads", "1N4001", "1N4002 to 1N4007; not Schottky",
                 1.0, "1N4001", pack=10)
LEADED_FUSE = Part("Resettable fuse", "Radial, holds 0.9 A", "Bourns MF-R090", "Littelfuse RUEF090",
                   1.0, "0.9 A")
LEADED_RESISTOR = Part("Resistor", "330 Ω, 0.25 W, with leads", "Yageo CFR-25JB-52-330R",
                       "Any of 300 to 500 Ω", 1.0, "330 Ω", pack=10)
# fmt: on
