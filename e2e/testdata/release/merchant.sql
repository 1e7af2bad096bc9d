-- Written by the release 99eb7b2. Never edit it: see README.md.

SET foreign_key_checks = 0;

CREATE TABLE `account` (
  `player` varchar(64) NOT NULL,
  `balance` bigint NOT NULL,
  PRIMARY KEY (`player`),
  CONSTRAINT `account_chk_1` CHECK ((`balance` between 0 and 9007199254740991))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `account` (`player`,`balance`) VALUES
('chaser',0),
('contradicted',0),
('credit_booked',9010),
('credit_new',0),
('credit_rejected',0),
('credit_unbooked',0),
('debit_booked',0),
('debit_new',10000),
('debit_unbooked',10000),
('drawer',10007),
('frozen',10000),
('gift_waits',10000),
('kicked',0),
('leader',0),
('playing',0),
('prize_waits',0),
('resolution_late',9000),
('resolution_waits',9000),
('resolved',9000),
('round_left',10000),
('staff_frozen',10000),
('veteran',117424);

CREATE TABLE `goods` (
  `req_id` varchar(128) NOT NULL,
  `player` varchar(64) NOT NULL,
  `code` varchar(32) NOT NULL,
  `quantity` bigint NOT NULL,
  PRIMARY KEY (`req_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `goods` (`req_id`,`player`,`code`,`quantity`) VALUES
('0cce11b4-3cd8-5682-b1e9-55b8fce567cc','drawer','coin',1),
('b329a885-8ab9-5e1c-a2e9-ed49c1f52ab0','drawer','coin',1);

CREATE TABLE `transfer` (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `req_id` varchar(128) NOT NULL,
  `request_hash` binary(32) NOT NULL,
  `player` varchar(64) NOT NULL,
  `action` enum('debit','credit') NOT NULL,
  `status` enum('done','rejected') NOT NULL,
  `amount` bigint NOT NULL,
  `reason` varchar(64) NOT NULL,
  `created_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `req_id` (`req_id`),
  KEY `by_player` (`player`,`id`),
  CONSTRAINT `transfer_chk_1` CHECK ((`amount` >= 0))
) ENGINE=InnoDB AUTO_INCREMENT=37 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin;
INSERT INTO `transfer` (`id`,`req_id`,`request_hash`,`player`,`action`,`status`,`amount`,`reason`,`created_at`) VALUES
(1,'65397214-440c-5352-9a80-10ced2f7724b',0x26f7afb00f7e970d78130aa15715c077c8aeaf87f022ecc1f645fc1b9d756f01,'veteran','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(2,'12b33268-d99b-57e6-97b5-60b037b84e91',0x4b21e727ba69de8e417ccd0e284e08d8abc03fc6832820a9b948335a518f0b88,'veteran','credit','done',114934,'','2025-03-10 09:00:00.000000'),
(3,'1397e8ef-9ff2-5951-bbc4-bb92c51744f2',0xc7feb1361ed054e677ea45ed3d9fd1a5fac60edb07b4a0f6acb337413006b469,'veteran','credit','done',24,'','2025-03-10 09:00:00.000000'),
(4,'f80895a7-eaf2-5312-aff3-4d0eeaa25199',0x80a86ac3ecf924c5f5b45bb11da8ea3e0be4433551c25e1b08986c2eaabe9d3b,'veteran','credit','done',1100,'','2025-03-10 09:00:00.000000'),
(5,'5da4b762-6710-5fd4-8117-ee10ae196973',0x01d22fc61ec504b1160951a466609647dbe46f51f045d175eb0d4ef7589dfa0b,'veteran','debit','done',116058,'','2025-03-10 09:00:00.000000'),
(6,'4d99b4e0-55ce-5fae-a074-b90bb96c70d1',0x682cfeaea37374ef81b696143ac9f885d1fea829fb2d89995c8a9726b6aac3d3,'veteran','credit','done',116424,'','2025-03-10 09:00:00.000000'),
(7,'f4c4d5a9-ab39-5b0d-8d4c-0171ffaab8ce',0x01d22fc61ec504b1160951a466609647dbe46f51f045d175eb0d4ef7589dfa0b,'veteran','debit','done',116424,'','2025-03-10 09:00:00.000000'),
(8,'760a5c2e-a356-5b4b-a5c4-09feb9a482a7',0xec1d0f0521e26abbda88c085705bb3c6dc2ca073bcbc11700cc5589c5ab04ed5,'veteran','credit','done',116324,'','2025-03-10 09:00:00.000000'),
(9,'7ccc6d6c-91a5-5fd6-b87c-5e4e7694c490',0x01d22fc61ec504b1160951a466609647dbe46f51f045d175eb0d4ef7589dfa0b,'veteran','debit','done',116324,'','2025-03-10 09:00:00.000000'),
(10,'29e812c3-6053-5582-8803-361bd0d31fc8',0x118b5a549ed0ed38d5f07a0eb9645476ac86bab074204ca494433984a4c570aa,'veteran','credit','done',117424,'','2025-03-10 09:00:00.000000'),
(11,'5ffccbda-4a3e-5242-a78d-2e2483988280',0xd7cae0e6e0391d9a3b6389d17679073d4addbf1eec407220e1250431b8b37a4e,'drawer','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(12,'64cac063-00c2-5577-ba48-917e69678d6d',0x452c34003b1598aecf5fa16b77fb7ba53904cc47f90b774e1627269d7105586c,'drawer','credit','done',10007,'','2025-03-10 09:00:00.000000'),
(13,'21aaa6a3-bc95-5c7b-b563-740dccf0ce4e',0x18355055c26d926f4c89906ab804094e256ca28b0d4dbb24fe635b987eb90896,'debit_booked','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(14,'f302aef4-968a-56ad-9053-3506b8bf8e22',0xaaa0a695693ada2172ad130ed3b5cc9b563c4f951a03c28c046f9a10f38d0d87,'unknown','debit','rejected',0,'unknown_player','2025-03-10 09:00:00.000000'),
(15,'d36aa4d0-b3bf-5c2b-8edd-ababb6498876',0x7d3e84a19c8f3841455d44e058fafcf03bcce1f7ad490267f6f37255864ae7e9,'credit_new','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(16,'683a486c-d9e8-570f-ba20-114c0fba84b5',0x41c2328227753ae2678115c23266fd01bf4821a6eaee147dda16acf449dee897,'credit_booked','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(17,'4a9173b9-8ad7-53e5-8601-45245493d624',0x9098f806ae4818c82030a0188882799dc321b364dba7301b6ecc16a2a1594a41,'credit_booked','credit','done',9000,'','2025-03-10 09:00:00.000000'),
(18,'2438d977-7e00-51cc-b509-64dab976c4ea',0x92b4604885b6f1ab29940dc22de616491cc41ec03a001bba475529850a1f3dda,'credit_booked','credit','done',10,'','2025-03-10 09:00:00.000000'),
(19,'622660cd-00f3-58c6-a82b-015432094b07',0x25f2cccaf53e28f7fc66f2d4f1fb5f8c9b5d1157f4a40cc7ed1e3eb938ed3220,'credit_unbooked','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(20,'e80db65b-0628-56f6-a046-d0f19a6f47b3',0xf53db3d685e43bb68a95f8a51594bd8ef380682a9f0a788cca0d68606bfad955,'credit_rejected','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(21,'b94843b4-cbce-5059-a966-46bd499ce43c',0xd9a5d994de1f64ccb0129f5a8d8b0469a4e4d437b23e85b8d63ba1d21e2da428,'kicked','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(22,'1c738762-64ad-5901-ace1-7aa67f01e3bb',0x38217c16efc69cef609bac17c36ec0f6482591fb8911f3b5b4a07053e11d437a,'contradicted','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(23,'90098095-0b0d-5439-89a2-91f2f8ab619c',0xfadcfc2479106b880bb7a58435039c5a052b4b5a619aa48f1d4cf943602fc794,'resolved','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(24,'7cee8e58-0a0d-5875-ba28-cbf89f94302b',0x9d9c7e7b7d4d98e4c65f57e0425bbe0d9a8995d2a8ab2eb3da59cbbc97d33b0e,'resolved','credit','done',9000,'','2025-03-10 09:00:00.000000'),
(25,'7d9ccc94-4ea3-572c-9579-4b1b0f6e7735',0x27fccf9656a20b4f38cbe28112d4a41350112192f79169e3ebabac080dba46e7,'resolution_waits','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(26,'6314527f-e6b9-547e-8d39-bc7bbcd76c2e',0xe6a365e7fb4428637dc531cdba1cec72983188a0e51cbd5ad2fe4d7c6c1b671e,'resolution_waits','credit','done',9000,'','2025-03-10 09:00:00.000000'),
(27,'d2175339-9f69-5999-8ef9-4486868625d1',0x966e723d78c3e4d02377933f9810967049f47f8db8e2d095fd592f9224a5321e,'resolution_late','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(28,'121c0dc0-415f-544e-a4db-37185fc77182',0x758a47fddabe7da0fb2dc6ab3edc32d5e119914b47fd11606a4b06fdfff05b3b,'resolution_late','credit','done',9000,'','2025-03-10 09:00:00.000000'),
(29,'cb93b642-b523-500b-b221-4594f6c2eb5d',0xa934ffea72a29d0e8dcc17f46aeface4c4f173d786882a6c2e8e4d61abacc9f3,'prize_waits','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(30,'de7842fd-8199-5871-98f4-7a085ff5d7c4',0x9c83acfd238afce9698587ab6350bfec96794d3b568c7a14982d0a010062b7da,'round_left','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(31,'7885ec80-0c17-5dc7-87b4-073cbc9389fa',0x20eb373c454b47ee46e9a0049aa47247f462f550219c1fdbe6316b935a457bbe,'round_left','credit','done',10000,'','2025-03-10 09:00:00.000000'),
(32,'de03bd91-8a58-5250-95e4-3ee0f29db3f8',0xe9dedfcf475d14e19e20d373091b9cf9a0e56ce460afeaa8bb56cc6af982e95a,'playing','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(33,'6cc363ab-9b7a-5565-ba52-dae354fa7bbe',0xe54143a6a3669c9408f65346f5f8e94bd85423230877f50b113463e4a97c5158,'leader','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(34,'767157f4-ada1-5c4f-96bd-2dc984e0bb3b',0xa41f16a9a5f9b61cf3b216ada7e91887b8556b680e80885fed238b10ca665757,'chaser','debit','done',10000,'','2025-03-10 09:00:00.000000'),
(35,'e5c7eaed-4da2-59d5-b626-1cd53b59b934',0x8ab939218e890f24301f3672ba468c150807f47e8d4a4aaa41b9bb9bb7a60d73,'chaser','credit','done',11000,'','2025-03-10 09:00:00.000000'),
(36,'e4769483-d95e-52d5-9e6e-04a5ea77315d',0xa41f16a9a5f9b61cf3b216ada7e91887b8556b680e80885fed238b10ca665757,'chaser','debit','done',11000,'','2025-03-10 09:00:00.000000');

SET foreign_key_checks = 1;
