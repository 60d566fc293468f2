BEGIN TRANSACTION;
CREATE TABLE "Sleeper" (
	id TEXT NOT NULL, 
	berths BIGINT, 
	departure TEXT, 
	fare NUMERIC, 
	number TEXT, 
	origin TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(origin) REFERENCES "Station" (id)
)
 WITHOUT ROWID

;
CREATE TABLE "Sleeper.amenity" (
	id TEXT NOT NULL, 
	value TEXT, 
	FOREIGN KEY(id) REFERENCES "Sleeper" (id)
);
CREATE TABLE "Station" (
	id TEXT NOT NULL, 
	area NUMERIC, 
	name TEXT, 
	opened TEXT, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "Station" VALUES('41f6b92aa535fbd46ee7',NULL,'北京',NULL);
INSERT INTO "Station" VALUES('5254d3467457f07583f6',NULL,'天津',NULL);
CREATE TABLE "Stop" (
	id TEXT NOT NULL, 
	sequence BIGINT, 
	station TEXT, 
	train TEXT, 
	wait DOUBLE, 
	PRIMARY KEY (id), 
	FOREIGN KEY(station) REFERENCES "Station" (id), 
	FOREIGN KEY(train) REFERENCES "Train" (id)
)
 WITHOUT ROWID

;
INSERT INTO "Stop" VALUES('1dbdb9946490c10cddbe',2,'5254d3467457f07583f6','1dbdb9de5c95af8c9739',120.0);
INSERT INTO "Stop" VALUES('1dbdb9df696e701097fb',1,'41f6b92aa535fbd46ee7','1dbdb9de5c95af8c9739',NULL);
CREATE TABLE "Train" (
	id TEXT NOT NULL, 
	departure TEXT, 
	fare NUMERIC, 
	number TEXT, 
	origin TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(origin) REFERENCES "Station" (id)
)
 WITHOUT ROWID

;
INSERT INTO "Train" VALUES('1dbdb9de5c95af8c9739','08:05:00',553.5,'G1','41f6b92aa535fbd46ee7');
CREATE TABLE "Train.amenity" (
	id TEXT NOT NULL, 
	value TEXT, 
	FOREIGN KEY(id) REFERENCES "Train" (id)
);
INSERT INTO "Train.amenity" VALUES('1dbdb9de5c95af8c9739','bar');
INSERT INTO "Train.amenity" VALUES('1dbdb9de5c95af8c9739','wifi');
CREATE TABLE kb_bodies (
	page INTEGER NOT NULL, 
	zstd BLOB NOT NULL, 
	PRIMARY KEY (page)
);
INSERT INTO "kb_bodies" VALUES(1,X'28B52FFD2000010000');
INSERT INTO "kb_bodies" VALUES(2,X'28B52FFD20FBED040022C92025A0B539FFFFFF3FFA2ED12644329D50529B433A8964EBAC75CBC298E61A23698E64BCFF5A030B45416D19E6AAD76EA1B24F06F79C7F29D4AC6946DE0E3E7847FD53A2B6FC751235BBD117E4B5B3B4CBD210DE7ABF1443118000263060187EFAA9446D9A824226D8E4B323599E98BBF651D37B3F918EA5754655EDE349A09F1E46280208004F3098C98C797C4ACB79CDCE417E0EBE73B8D635A1');
INSERT INTO "kb_bodies" VALUES(3,X'28B52FFD2097DD030022481B1C608BDA85C7A5F27E350A5AA55D1371000CC2D142D572912C450581AE8A55512C6ACBD2A1F253608DB5133AAC16BEE16DA881B7D97E7EB8DEA9FCF0CBD8E9D196D549012019684BAD1352E6870B1F201CB9E4AD8A23F12936651F9E371B71A64EF2228AD2B1204C3F8B1E12010410045C5A5EB3433C2F28');
INSERT INTO "kb_bodies" VALUES(4,X'28B52FFD20C8B5030074065B5265636F726428636C6173735F6E616D653D2753746F70272C207261773D7B2773657175656E6365273A20282731272C292C202773746174696F6EE58C97E4BAAC272C297D2C20706172656E743D4E6F6E652C20756E6974733D7B7D292C2032A4A9E6B4A55D0400805148183D83216CC2DC03');
INSERT INTO "kb_bodies" VALUES(5,X'28B52FFD2000010000');
CREATE TABLE kb_changes (
	id INTEGER NOT NULL, 
	run BIGINT NOT NULL, 
	class_name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	entity TEXT NOT NULL, 
	"before" TEXT, 
	"after" TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "kb_changes" VALUES(1,2,'Station','added','41f6b92aa535fbd46ee7',NULL,'Station
{"name":["北京"]}');
INSERT INTO "kb_changes" VALUES(2,3,'Station','added','1028e90bdb19c98f1c11',NULL,'Station
{"name":["Peking"]}');
INSERT INTO "kb_changes" VALUES(3,3,'Train','added','1dbdb9de5c95af8c9739',NULL,'Train
{"amenity":["bar","wifi"],"departure":["08:00:00"],"number":["G1"],"origin":["1028e90bdb19c98f1c11"],"price":["553.5"]}');
INSERT INTO "kb_changes" VALUES(4,4,'Train','changed','1dbdb9de5c95af8c9739','Train
{"amenity":["bar","wifi"],"departure":["08:00:00"],"number":["G1"],"origin":["1028e90bdb19c98f1c11"],"price":["553.5"]}','Train
{"amenity":["bar","wifi"],"departure":["08:05:00"],"number":["G1"],"origin":["1028e90bdb19c98f1c11"],"price":["553.5"]}');
INSERT INTO "kb_changes" VALUES(5,5,'Stop','added','1dbdb9946490c10cddbe',NULL,'Stop
{"sequence":["2"],"station":["5254d3467457f07583f6"],"train":["1dbdb9de5c95af8c9739"]}');
INSERT INTO "kb_changes" VALUES(6,5,'Stop','added','1dbdb9df696e701097fb',NULL,'Stop
{"sequence":["1"],"station":["41f6b92aa535fbd46ee7"],"train":["1dbdb9de5c95af8c9739"]}');
INSERT INTO "kb_changes" VALUES(7,5,'Station','added','5254d3467457f07583f6',NULL,'Station
{"name":["天津"]}');
INSERT INTO "kb_changes" VALUES(8,6,'Stop','changed','1dbdb9946490c10cddbe','Stop
{"sequence":["2"],"station":["5254d3467457f07583f6"],"train":["1dbdb9de5c95af8c9739"]}','Stop
{"sequence":["2"],"station":["5254d3467457f07583f6"],"train":["1dbdb9de5c95af8c9739"],"wait":["PT2M"]}');
INSERT INTO "kb_changes" VALUES(9,7,'Station','removed','1028e90bdb19c98f1c11','Station
{"name":["Peking"]}',NULL);
INSERT INTO "kb_changes" VALUES(10,7,'Train','changed','1dbdb9de5c95af8c9739','Train
{"amenity":["bar","wifi"],"departure":["08:05:00"],"number":["G1"],"origin":["1028e90bdb19c98f1c11"],"price":["553.5"]}','Train
{"amenity":["bar","wifi"],"departure":["08:05:00"],"number":["G1"],"origin":["41f6b92aa535fbd46ee7"],"price":["553.5"]}');
INSERT INTO "kb_changes" VALUES(11,8,'Train','changed','1dbdb9de5c95af8c9739','Train
{"amenity":["bar","wifi"],"departure":["08:05:00"],"number":["G1"],"origin":["41f6b92aa535fbd46ee7"],"price":["553.5"]}','Train
{"amenity":["bar","wifi"],"departure":["08:05:00"],"fare":["553.5"],"number":["G1"],"origin":["41f6b92aa535fbd46ee7"]}');
CREATE TABLE kb_edits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	entity TEXT NOT NULL, 
	merged_into TEXT, 
	page BIGINT, 
	summary TEXT NOT NULL, 
	made DOUBLE NOT NULL, 
	undone DOUBLE
);
INSERT INTO "kb_edits" VALUES(1,'',NULL,1,'seed Station name=北京',1.79887654235161018372e+09,NULL);
INSERT INTO "kb_edits" VALUES(2,'1dbdb9946490c10cddbe',NULL,5,'correct Stop G1 · 2: wait=2 min',1.79887654249778556824e+09,NULL);
INSERT INTO "kb_edits" VALUES(3,'1028e90bdb19c98f1c11','41f6b92aa535fbd46ee7',NULL,'merge Station Peking into 北京',1.79887654250906300545e+09,NULL);
CREATE TABLE kb_entities (
	id TEXT NOT NULL, 
	classes TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	disputed BOOLEAN, 
	run BIGINT NOT NULL, 
	change BIGINT NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "kb_entities" VALUES('1dbdb9946490c10cddbe','Stop','{"sequence":["2"],"station":["5254d3467457f07583f6"],"train":["1dbdb9de5c95af8c9739"],"wait":["PT2M"]}',NULL,6,8);
INSERT INTO "kb_entities" VALUES('1dbdb9de5c95af8c9739','Train','{"amenity":["bar","wifi"],"departure":["08:05:00"],"fare":["553.5"],"number":["G1"],"origin":["41f6b92aa535fbd46ee7"]}',NULL,8,11);
INSERT INTO "kb_entities" VALUES('1dbdb9df696e701097fb','Stop','{"sequence":["1"],"station":["41f6b92aa535fbd46ee7"],"train":["1dbdb9de5c95af8c9739"]}',NULL,5,6);
INSERT INTO "kb_entities" VALUES('41f6b92aa535fbd46ee7','Station','{"name":["北京"]}',1,2,1);
INSERT INTO "kb_entities" VALUES('5254d3467457f07583f6','Station','{"name":["天津"]}',NULL,5,7);
CREATE TABLE kb_leases (
	name TEXT NOT NULL, 
	owner TEXT, 
	expires DOUBLE NOT NULL, 
	not_before DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE kb_log (
	id INTEGER NOT NULL, 
	nonce TEXT NOT NULL, 
	delta TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "kb_log" VALUES(8,'59bd51fc5d372cae','{"changed":[],"lost":[],"pages":[],"read":[]}');
CREATE TABLE kb_notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "kb_notes" VALUES('store/tables','["Sleeper","Sleeper.amenity","Station","Stop","Train","Train.amenity"]');
INSERT INTO "kb_notes" VALUES('store/ontology','"caf31c4f22b653981ab85be3f9ac5064"');
INSERT INTO "kb_notes" VALUES('store/rules','{"schema":{"classes":{"Station":{"name":"Station","iri":"http://example.org/rail#Station","labels":{"":"车站"},"keywords":["车站","station"],"properties":{"name":{"name":"name","iri":"http://example.org/rail#name","labels":{},"keywords":["站名","name"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"opened":{"name":"opened","iri":"http://example.org/rail#opened","labels":{},"keywords":["opening date","opened"],"type":{"kind":"date","datatype":"http://www.w3.org/2001/XMLSchema#date","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"area":{"name":"area","iri":"http://example.org/rail#area","labels":{},"keywords":["area"],"type":{"kind":"decimal","datatype":"http://www.w3.org/2001/XMLSchema#decimal","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null}},"ancestors":[],"roles":[],"key":["name"],"key_owner":"Station","key_declared":true},"Train":{"name":"Train","iri":"http://example.org/rail#Train","labels":{"":"列车"},"keywords":["列车","train"],"properties":{"number":{"name":"number","iri":"http://example.org/rail#number","labels":{},"keywords":["车次","number"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"fare":{"name":"fare","iri":"http://example.org/rail#fare","labels":{},"keywords":["票价","fare"],"type":{"kind":"decimal","datatype":"http://www.w3.org/2001/XMLSchema#decimal","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"departure":{"name":"departure","iri":"http://example.org/rail#departure","labels":{},"keywords":["发车时间","departure"],"type":{"kind":"time","datatype":"http://www.w3.org/2001/XMLSchema#time","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"origin":{"name":"origin","iri":"http://example.org/rail#origin","labels":{},"keywords":["始发站","origin"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":"Station","functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"amenity":{"name":"amenity","iri":"http://example.org/rail#amenity","labels":{},"keywords":["amenity"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":false,"roles":[],"examples":[],"ancestors":[],"inverse":null}},"ancestors":[],"roles":[],"key":["number"],"key_owner":"Train","key_declared":true},"Sleeper":{"name":"Sleeper","iri":"http://example.org/rail#Sleeper","labels":{},"keywords":["sleeper"],"properties":{"number":{"name":"number","iri":"http://example.org/rail#number","labels":{},"keywords":["车次","number"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"fare":{"name":"fare","iri":"http://example.org/rail#fare","labels":{},"keywords":["票价","fare"],"type":{"kind":"decimal","datatype":"http://www.w3.org/2001/XMLSchema#decimal","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"departure":{"name":"departure","iri":"http://example.org/rail#departure","labels":{},"keywords":["发车时间","departure"],"type":{"kind":"time","datatype":"http://www.w3.org/2001/XMLSchema#time","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"origin":{"name":"origin","iri":"http://example.org/rail#origin","labels":{},"keywords":["始发站","origin"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":"Station","functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"amenity":{"name":"amenity","iri":"http://example.org/rail#amenity","labels":{},"keywords":["amenity"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":false,"roles":[],"examples":[],"ancestors":[],"inverse":null},"berths":{"name":"berths","iri":"http://example.org/rail#berths","labels":{},"keywords":["berths"],"type":{"kind":"integer","datatype":"http://www.w3.org/2001/XMLSchema#integer","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null}},"ancestors":["Train"],"roles":[],"key":["number"],"key_owner":"Train","key_declared":true},"Stop":{"name":"Stop","iri":"http://example.org/rail#Stop","labels":{},"keywords":["stop"],"properties":{"train":{"name":"train","iri":"http://example.org/rail#train","labels":{},"keywords":["train"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":"Train","functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"sequence":{"name":"sequence","iri":"http://example.org/rail#sequence","labels":{},"keywords":["sequence"],"type":{"kind":"integer","datatype":"http://www.w3.org/2001/XMLSchema#integer","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"station":{"name":"station","iri":"http://example.org/rail#station","labels":{},"keywords":["station"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":"Station","functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"wait":{"name":"wait","iri":"http://example.org/rail#wait","labels":{},"keywords":["wait"],"type":{"kind":"duration","datatype":"http://www.w3.org/2001/XMLSchema#duration","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null}},"ancestors":[],"roles":[],"key":["train","sequence"],"key_owner":"Stop","key_declared":true}},"properties":{"name":{"name":"name","iri":"http://example.org/rail#name","labels":{},"keywords":["站名","name"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"opened":{"name":"opened","iri":"http://example.org/rail#opened","labels":{},"keywords":["opening date","opened"],"type":{"kind":"date","datatype":"http://www.w3.org/2001/XMLSchema#date","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"area":{"name":"area","iri":"http://example.org/rail#area","labels":{},"keywords":["area"],"type":{"kind":"decimal","datatype":"http://www.w3.org/2001/XMLSchema#decimal","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"number":{"name":"number","iri":"http://example.org/rail#number","labels":{},"keywords":["车次","number"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"fare":{"name":"fare","iri":"http://example.org/rail#fare","labels":{},"keywords":["票价","fare"],"type":{"kind":"decimal","datatype":"http://www.w3.org/2001/XMLSchema#decimal","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"departure":{"name":"departure","iri":"http://example.org/rail#departure","labels":{},"keywords":["发车时间","departure"],"type":{"kind":"time","datatype":"http://www.w3.org/2001/XMLSchema#time","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"origin":{"name":"origin","iri":"http://example.org/rail#origin","labels":{},"keywords":["始发站","origin"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":"Station","functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"amenity":{"name":"amenity","iri":"http://example.org/rail#amenity","labels":{},"keywords":["amenity"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":false,"roles":[],"examples":[],"ancestors":[],"inverse":null},"berths":{"name":"berths","iri":"http://example.org/rail#berths","labels":{},"keywords":["berths"],"type":{"kind":"integer","datatype":"http://www.w3.org/2001/XMLSchema#integer","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"train":{"name":"train","iri":"http://example.org/rail#train","labels":{},"keywords":["train"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":"Train","functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"sequence":{"name":"sequence","iri":"http://example.org/rail#sequence","labels":{},"keywords":["sequence"],"type":{"kind":"integer","datatype":"http://www.w3.org/2001/XMLSchema#integer","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"station":{"name":"station","iri":"http://example.org/rail#station","labels":{},"keywords":["station"],"type":{"kind":"text","datatype":"http://www.w3.org/2001/XMLSchema#string","unit":null,"pattern":null,"bounds":[]},"target":"Station","functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null},"wait":{"name":"wait","iri":"http://example.org/rail#wait","labels":{},"keywords":["wait"],"type":{"kind":"duration","datatype":"http://www.w3.org/2001/XMLSchema#duration","unit":null,"pattern":null,"bounds":[]},"target":null,"functional":true,"roles":[],"examples":[],"ancestors":[],"inverse":null}},"individuals":[],"prefixes":{"":"http://example.org/rail#","owl":"http://www.w3.org/2002/07/owl#","rdfs":"http://www.w3.org/2000/01/rdf-schema#","skos":"http://www.w3.org/2004/02/skos/core#","xsd":"http://www.w3.org/2001/XMLSchema#"},"warnings":[]},"version":"d03b5fe340c9b80d","renames":[["price","fare"]],"moves":{},"merges":{"1028e90bdb19c98f1c11":"41f6b92aa535fbd46ee7"}}');
INSERT INTO "kb_notes" VALUES('store/version','"d03b5fe340c9b80d"');
CREATE TABLE kb_observations (
	page BIGINT NOT NULL, 
	position BIGINT NOT NULL, 
	class_name TEXT NOT NULL, 
	entity TEXT, 
	alias TEXT, 
	rank INTEGER NOT NULL, 
	raw TEXT, 
	facts TEXT, 
	retracted TEXT, 
	PRIMARY KEY (page, position)
)
 WITHOUT ROWID

;
INSERT INTO "kb_observations" VALUES(1,0,'Station','41f6b92aa535fbd46ee7',NULL,2,'["Station",{"name":["北京"]},null,{}]','{"name":["北京"]}',NULL);
INSERT INTO "kb_observations" VALUES(2,0,'Train','1dbdb9de5c95af8c9739',NULL,1,'["Train",{"number":["G1"],"price":["553.5元"],"departure":["8:00"],"amenity":["wifi","bar"],"origin":["Peking"]},null,{}]','{"fare":["553.5"],"number":["G1"]}','["amenity","departure","number","origin"]');
INSERT INTO "kb_observations" VALUES(2,1,'Train',NULL,NULL,1,'["Train",{"number":["--"]},null,{}]',NULL,'["*"]');
INSERT INTO "kb_observations" VALUES(3,-3145730,'Station','41f6b92aa535fbd46ee7','1028e90bdb19c98f1c11',0,NULL,'{"name":["Peking"]}',NULL);
INSERT INTO "kb_observations" VALUES(3,0,'Train','1dbdb9de5c95af8c9739',NULL,2,'["Train",{"number":["G1"],"departure":["8:05"],"amenity":["wifi","bar"],"origin":["Peking"]},null,{}]','{"amenity":["bar","wifi"],"departure":["08:05:00"],"number":["G1"],"origin":["41f6b92aa535fbd46ee7"]}',NULL);
INSERT INTO "kb_observations" VALUES(4,-4296015874,'Station','5254d3467457f07583f6',NULL,0,NULL,'{"name":["天津"]}',NULL);
INSERT INTO "kb_observations" VALUES(4,-1048578,'Station','41f6b92aa535fbd46ee7',NULL,0,NULL,'{"name":["北京"]}',NULL);
INSERT INTO "kb_observations" VALUES(4,0,'Stop','1dbdb9df696e701097fb',NULL,1,'["Stop",{"sequence":["1"],"station":["北京"]},null,{}]','{"sequence":["1"],"station":["41f6b92aa535fbd46ee7"],"train":["1dbdb9de5c95af8c9739"]}',NULL);
INSERT INTO "kb_observations" VALUES(4,1,'Stop','1dbdb9946490c10cddbe',NULL,1,'["Stop",{"sequence":["2"],"station":["天津"]},null,{}]','{"sequence":["2"],"station":["5254d3467457f07583f6"],"train":["1dbdb9de5c95af8c9739"]}',NULL);
INSERT INTO "kb_observations" VALUES(5,0,'Stop','1dbdb9946490c10cddbe',NULL,4,'["Stop",{"wait":["2 min"],"@id":[" by the expert"]},null,{}]','{"wait":["PT2M"]}',NULL);
CREATE TABLE kb_pages (
	id INTEGER NOT NULL, 
	request TEXT, 
	site TEXT NOT NULL, 
	"query" TEXT NOT NULL, 
	url TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	charset TEXT NOT NULL, 
	wrapper BIGINT, 
	first_seen DOUBLE NOT NULL, 
	last_seen DOUBLE NOT NULL, 
	round BIGINT NOT NULL, 
	current BOOLEAN NOT NULL, 
	setting TEXT NOT NULL, 
	titles TEXT, 
	memo TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "kb_pages" VALUES(1,NULL,'@seed','','seed',0,'a604e622659b8b27796edd641bc30a1c','utf-8',NULL,1.79887654234982395172e+09,1.79887654234982395172e+09,1,1,'[null,null,[],{}]',NULL,'{}');
INSERT INTO "kb_pages" VALUES(2,'5c20c1fd61c1ad203a00','a','q','http://a.example/list',0,'df0ee898e6063c3b2aedcfb020207029','utf-8',NULL,1.79887654241593909264e+09,1.79887654241593909264e+09,0,0,'[null,null,[["41f6b92aa535fbd46ee7",["Station"],{"name":["北京"]}]],{}]',NULL,'{}');
INSERT INTO "kb_pages" VALUES(3,'5c20c1fd61c1ad203a00','a','q','http://a.example/list',0,'0eef989756f36ab092c71492c80250f9','utf-8',NULL,1.79887654244973301888e+09,1.79887654244973301888e+09,0,1,'[null,null,[],{}]',NULL,'{}');
INSERT INTO "kb_pages" VALUES(4,'de438d8d5cee8516c7cf','a','q','http://a.example/G1',0,'283ce07f9210006150df80be2760c9d2','utf-8',NULL,1.79887654247691392899e+09,1.79887654247691392899e+09,0,1,'[null,null,[["1dbdb9de5c95af8c9739",["Train"],{"amenity":["bar","wifi"],"departure":["08:05:00"],"number":["G1"],"origin":["1028e90bdb19c98f1c11"],"price":["553.5"]}]],{}]',NULL,'{}');
INSERT INTO "kb_pages" VALUES(5,NULL,'@expert','','correction',0,'013acf8daa29ce76f43c5665544c90eb','utf-8',NULL,1.7988765424866669178e+09,1.7988765424866669178e+09,5,1,'[null,null,[["1dbdb9946490c10cddbe",["Stop"],{}]],{}]',NULL,'{}');
CREATE TABLE kb_problems (
	run BIGINT NOT NULL, 
	page BIGINT NOT NULL, 
	position BIGINT NOT NULL, 
	class_name TEXT NOT NULL, 
	property TEXT, 
	reason TEXT NOT NULL, 
	raw TEXT NOT NULL
);
INSERT INTO "kb_problems" VALUES(3,2,1,'Train',NULL,'It has no number, which is part of its key.','["Train",{"number":["--"]},null,{}]');
CREATE TABLE kb_requests (
	id TEXT NOT NULL, 
	site TEXT NOT NULL, 
	"query" TEXT NOT NULL, 
	host TEXT NOT NULL, 
	url TEXT NOT NULL, 
	form TEXT NOT NULL, 
	subjects TEXT NOT NULL, 
	fills TEXT NOT NULL, 
	depth INTEGER NOT NULL, 
	turn BIGINT, 
	memo TEXT NOT NULL, 
	answered DOUBLE, 
	error TEXT, 
	failed_in BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "kb_requests" VALUES('5c20c1fd61c1ad203a00','a','q','a.example','http://a.example/list','{"key":"list"}','[["41f6b92aa535fbd46ee7",["Station"],{"name":["北京"]}]]','{}',0,NULL,'{}',1.7988765424691491127e+09,NULL,NULL);
INSERT INTO "kb_requests" VALUES('de438d8d5cee8516c7cf','a','q','a.example','http://a.example/G1','{"key":"G1"}','[["1dbdb9de5c95af8c9739",["Train"],{"amenity":["bar","wifi"],"departure":["08:05:00"],"number":["G1"],"origin":["1028e90bdb19c98f1c11"],"price":["553.5"]}]]','{}',0,NULL,'{}',1798876542.48409,NULL,NULL);
INSERT INTO "kb_requests" VALUES('317ed985b7d383097fd8','a','q','a.example','http://a.example/due','{"key":"due"}','[]','{}',0,0,'{}',NULL,NULL,NULL);
CREATE TABLE kb_runs (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	status TEXT NOT NULL, 
	process TEXT NOT NULL, 
	started DOUBLE NOT NULL, 
	finished DOUBLE, 
	report TEXT NOT NULL, 
	stop_asked BOOLEAN NOT NULL, 
	totals TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "kb_runs" VALUES(1,'ontology','done','machine/0 1',1.79887654230563020706e+09,1.79887654234032177925e+09,'{"summary":"ontology loaded"}',0,'{}');
INSERT INTO "kb_runs" VALUES(2,'seed','done','machine/0 1',1.7988765423493103981e+09,1.79887654236029243469e+09,'{"summary":"seed Station name=北京"}',0,'{"Station":[1,0,0]}');
INSERT INTO "kb_runs" VALUES(3,'expand','running','machine/0 1',1.79887654243872475624e+09,NULL,'{}',0,NULL);
INSERT INTO "kb_runs" VALUES(4,'expand','running','machine/0 1',1.79887654245483469963e+09,NULL,'{}',0,NULL);
INSERT INTO "kb_runs" VALUES(5,'expand','running','machine/0 1',1.79887654247745919228e+09,NULL,'{}',0,NULL);
INSERT INTO "kb_runs" VALUES(6,'correct','done','machine/0 1',1.79887654249708294868e+09,1.79887654250518965721e+09,'{"summary":"correct Stop G1 · 2: wait=2 min"}',0,'{"Stop":[0,1,0]}');
INSERT INTO "kb_runs" VALUES(7,'merge','done','machine/0 1',1.79887654250887322426e+09,1.79887654252540755272e+09,'{"summary":"merge Station Peking into 北京"}',0,'{"Station":[0,0,1],"Train":[0,1,0]}');
INSERT INTO "kb_runs" VALUES(8,'ontology','done','machine/0 1',1.79887654253318428993e+09,1.79887654254862642288e+09,'{"summary":"ontology changed"}',0,'{"Train":[0,1,0]}');
CREATE TABLE kb_subjects (
	entity TEXT NOT NULL, 
	request TEXT NOT NULL, 
	PRIMARY KEY (entity, request)
)
 WITHOUT ROWID

;
INSERT INTO "kb_subjects" VALUES('1dbdb9de5c95af8c9739','de438d8d5cee8516c7cf');
INSERT INTO "kb_subjects" VALUES('41f6b92aa535fbd46ee7','5c20c1fd61c1ad203a00');
CREATE TABLE kb_version (
	version_num TEXT NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "kb_version" VALUES('1');
CREATE TABLE kb_wrappers (
	id INTEGER NOT NULL, 
	site TEXT NOT NULL, 
	"query" TEXT NOT NULL, 
	text TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	current BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "kb_wrappers" VALUES(1,'a','q','a wrapper','discovered',1.79887654236832904816e+09,1);
CREATE INDEX kb_requests_due ON kb_requests (host, turn) WHERE turn IS NOT NULL;
CREATE INDEX ix_kb_pages_request ON kb_pages (request);
CREATE INDEX ix_kb_observations_entity ON kb_observations (entity);
CREATE INDEX ix_kb_problems_run ON kb_problems (run);
CREATE INDEX kb_entities_disputed ON kb_entities (disputed) WHERE disputed IS NOT NULL;
CREATE INDEX kb_changes_by_run ON kb_changes (run, class_name, kind);
CREATE INDEX kb_63eb8fa31655ee9e ON "Sleeper" (origin);
CREATE INDEX kb_4d95ba86fe38da17 ON "Sleeper" (number);
CREATE INDEX kb_760037b689315594 ON "Sleeper.amenity" (id);
CREATE INDEX kb_6a26f132fe273d26 ON "Station" (name);
CREATE INDEX kb_e2db89a70cfb675f ON "Stop" (train);
CREATE INDEX kb_8e0dd4851e830a95 ON "Stop" (station);
CREATE INDEX kb_e06cd5f994245894 ON "Train" (number);
CREATE INDEX kb_af62ab1454046ae5 ON "Train" (origin);
CREATE INDEX kb_a1bd53666a097751 ON "Train.amenity" (id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('kb_edits',3);
COMMIT;
